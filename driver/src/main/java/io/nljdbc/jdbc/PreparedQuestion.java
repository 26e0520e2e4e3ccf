package io.nljdbc.jdbc;

import io.nljdbc.NlException;
import io.nljdbc.NlException.Kind;
import io.nljdbc.ask.Question;
import java.lang.reflect.Proxy;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A prepared question. It has no parameters, and the model is asked only when it is executed. */
final class PreparedQuestion extends ForwardingPreparedStatement {
  private static final ParameterMetaData NO_PARAMETERS =
      (ParameterMetaData)
          Proxy.newProxyInstance(
              PreparedQuestion.class.getClassLoader(),
              new Class<?>[] {ParameterMetaData.class},
              (proxy, method, arguments) ->
                  switch (method.getName()) {
                    case "getParameterCount", "hashCode" -> 0;
                    case "equals", "isWrapperFor" -> false;
                    case "toString" -> "no parameters";
                    default -> throw onlyExecutable();
                  });

  private final Question question;

  /** The delegate's statement runs nothing; it keeps options such as the fetch size. */
  PreparedQuestion(ConnectionWrapper owner, Statement options, Question question) {
    super(owner, options);
    this.question = question;
  }

  @Override
  PreparedStatement prepared() throws SQLException {
    throw onlyExecutable();
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return ask(question);
  }

  @Override
  public boolean execute() throws SQLException {
    ask(question);
    return true;
  }

  /** Null before the execution, as JDBC allows. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet rows = getResultSet();
    return rows == null || rows.isClosed() ? null : rows.getMetaData();
  }

  @Override
  public ParameterMetaData getParameterMetaData() {
    return NO_PARAMETERS;
  }

  @Override
  public void clearParameters() {}

  private static NlException onlyExecutable() {
    return new NlException(
        Kind.BAD_INPUT, "A question has no parameters and changes nothing. Use executeQuery().");
  }
}
