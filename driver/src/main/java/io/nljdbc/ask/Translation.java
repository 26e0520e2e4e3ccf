package io.nljdbc.ask;

import io.nljdbc.Notice;
import io.nljdbc.guard.CheckedSql;
import java.util.List;
import java.util.stream.Stream;

/**
 * SQL that worked for a question.
 *
 * @param asked the question as the model read it
 * @param written the SQL as the model wrote it
 * @param notices what every reader of its rows must be told
 * @param rejections the {@link Question#rejections} that it answers
 * @param rejected the model's earlier SQL that the user called wrong, oldest first
 */
record Translation(
    String asked,
    String written,
    CheckedSql sql,
    List<Notice> notices,
    int rejections,
    List<String> rejected) {
  Translation {
    notices = List.copyOf(notices);
  }

  boolean isRejectedBy(Question question) {
    return rejections < question.rejections();
  }

  List<String> rejectedAndThis() {
    return Stream.concat(rejected.stream(), Stream.of(written)).toList();
  }
}
