package io.nljdbc.guard;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.parser.Node;

/** Reaches every node of a parsed statement through its getters. The visitors skip some. */
final class Tree {
  // From classes, because the all-in-one jar moves these packages.
  private static final String LIBRARY = JSQLParserException.class.getPackageName();
  private static final String PARSER = Node.class.getPackageName();

  private static final ClassValue<List<Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Stream.of(type.getMethods()).filter(Tree::isGetter).toList();
        }
      };

  private Tree() {}

  static Set<Object> nodes(Object root) {
    Set<Object> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Object node = pending.pop();
      if (node instanceof Iterable<?> children) {
        children.forEach(child -> Stream.ofNullable(child).forEach(pending::push));
      } else if (isInTree(node.getClass()) && nodes.add(node)) {
        GETTERS.get(node.getClass()).stream()
            .flatMap(getter -> call(getter, node))
            .forEach(pending::push);
      }
    }
    return nodes;
  }

  private static boolean isInTree(Class<?> type) {
    return type.getPackageName().startsWith(LIBRARY) && !type.getPackageName().startsWith(PARSER);
  }

  private static boolean isGetter(Method method) {
    Class<?> result = method.getReturnType();
    return method.getName().startsWith("get")
        && method.getParameterCount() == 0
        && !Modifier.isStatic(method.getModifiers())
        && isInTree(method.getDeclaringClass())
        && (isInTree(result) || Iterable.class.isAssignableFrom(result) || result == Object.class);
  }

  private static Stream<Object> call(Method getter, Object node) {
    try {
      return Stream.ofNullable(getter.invoke(node));
    } catch (InvocationTargetException e) {
      // A shortcut that does not fit this node, such as getOnExpression() of a join with no ON.
      return Stream.empty();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Cannot read " + getter, e);
    }
  }
}
