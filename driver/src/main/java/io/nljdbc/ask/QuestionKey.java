package io.nljdbc.ask;

import java.time.LocalDate;
import java.util.List;

/**
 * Everything that shapes an answer.
 *
 * @param catalog stands for the database, the account, the schema and the scope
 */
record QuestionKey(String catalog, List<String> settings, LocalDate today, String question) {}
