package io.nljdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.nljdbc.fixtures.Engine;
import io.nljdbc.fixtures.Rows;
import io.nljdbc.fixtures.ScriptedModel;
import io.nljdbc.fixtures.TestDatabase;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Connects as examples/dbeaver/drivers.xml tells DBeaver to, with its libraries and no others. */
class DBeaverDefinitionIT {
  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL", "MYSQL"})
  void answersAQuestionAndItsFollowUp(Engine engine) throws Exception {
    Element definition = definition("nl-" + engine.name().toLowerCase(Locale.ROOT));
    Thread thread = Thread.currentThread();
    ClassLoader ofTests = thread.getContextClassLoader();
    try (TestDatabase school = TestDatabase.school(engine);
        ScriptedModel model = new ScriptedModel();
        URLClassLoader loader = libraries(definition)) {
      model.reply(
          "SELECT COUNT(*) FROM pupils", "SELECT COUNT(*) FROM pupils WHERE city = 'Банкя'");
      Properties properties = school.reader();
      children(definition, "property")
          .forEach(p -> properties.setProperty(p.getAttribute("name"), p.getAttribute("value")));
      properties.setProperty("nl.endpoint", model.endpoint());
      Driver driver =
          (Driver)
              loader.loadClass(definition.getAttribute("class")).getConstructor().newInstance();
      thread.setContextClassLoader(loader);
      try (Connection connection = driver.connect(url(definition, school), properties)) {
        assertThat(Rows.of(connection, "?How many pupils are there?")).containsExactly("40");
        assertThat(Rows.of(connection, "?+ only from Банкя")).containsExactly("2");
        assertThat(model.calls().get(1).prompt()).contains("How many pupils are there?");
      } finally {
        thread.setContextClassLoader(ofTests);
      }
    }
  }

  private static Element definition(String id) throws Exception {
    Element root =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new File("../examples/dbeaver/drivers.xml"))
            .getDocumentElement();
    return children(root, "driver").stream()
        .filter(driver -> driver.getAttribute("id").equals(id))
        .findFirst()
        .orElseThrow();
  }

  /** The template, filled in as the connection dialog does. Brackets mark an optional part. */
  private static String url(Element definition, TestDatabase database) {
    String template = definition.getAttribute("url").replaceAll("[\\[\\]]", "");
    if (template.contains("{file}")) {
      return template.replace("{file}", database.url().substring("jdbc:sqlite:".length()));
    }
    URI server = URI.create(database.url().substring("jdbc:".length()));
    return template
        .replace("{host}", server.getHost())
        .replace("{port}", String.valueOf(server.getPort()))
        .replace("{database}", database.name());
  }

  private static URLClassLoader libraries(Element definition) throws MalformedURLException {
    List<URL> jars = new ArrayList<>();
    for (Element library : children(definition, "library")) {
      jars.add(jar(library.getAttribute("path")).toURI().toURL());
    }
    return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static File jar(String path) {
    if (!path.startsWith("maven:/")) {
      return new File(path.replace("${home}/jdbc", "target"));
    }
    String name = path.replaceFirst(".*:(.*):(.*)", "$1-$2.jar");
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(File::new)
        .filter(file -> file.getName().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError(path + " is not the version that pom.xml names"));
  }

  private static List<Element> children(Element parent, String tag) {
    NodeList found = parent.getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }
}
