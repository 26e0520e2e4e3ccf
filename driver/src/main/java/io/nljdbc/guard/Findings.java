package io.nljdbc.guard;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is wrong with one text. Checks go on after a fault, because a refusal outranks it. */
final class Findings {
  // There is one repair, so the model hears of several faults at once.
  private static final int MAX_FAULTS = 4;

  private final Set<String> faults = new LinkedHashSet<>();
  private @Nullable String refusal;

  void refuse(String reason) {
    if (refusal == null) {
      refusal = reason;
    }
  }

  void fault(String reason) {
    if (faults.size() < MAX_FAULTS) {
      faults.add(reason);
    }
  }

  boolean isRefused() {
    return refusal != null;
  }

  boolean isEmpty() {
    return refusal == null && faults.isEmpty();
  }

  Optional<Verdict> rejection() {
    if (refusal != null) {
      return Optional.of(new Verdict.Refused(refusal));
    }
    return isEmpty() ? Optional.empty() : Optional.of(new Verdict.Faulty(String.join(" ", faults)));
  }

  /** A piece of the query, cut to a length that suits a message. */
  static String brief(String text) {
    return text.length() <= 80 ? text : text.substring(0, 77) + "...";
  }
}
