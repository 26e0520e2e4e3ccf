package io.nljdbc.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Tells apart columns with one label, which maps, data frames and derived tables cannot hold. */
public final class UniqueLabels {
  private UniqueLabels() {}

  /** The second {@code name} becomes {@code name_2}, unless another column has that label. */
  public static List<String> of(List<String> labels) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(labels);
    List<String> unique = new ArrayList<>();
    for (String label : labels) {
      int number = 2;
      if (seen.add(label)) {
        unique.add(label);
        continue;
      }
      while (!taken.add(label + "_" + number)) {
        number++;
      }
      unique.add(label + "_" + number);
    }
    return unique;
  }
}
