package io.zferry.database.jdbc;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;

/** How a database quotes a name. MariaDB and MySQL would read double quotes as a string's. */
public record Quoting(String mark) implements Serializable {
  public static final Quoting STANDARD = new Quoting("\"");

  /** The mark that the driver names. A driver that knows none gives a space. */
  public static Quoting of(Connection connection) throws SQLException {
    String mark = connection.getMetaData().getIdentifierQuoteString();
    return mark == null || mark.isBlank() ? STANDARD : new Quoting(mark);
  }

  public String quoted(String name) {
    return mark + name.replace(mark, mark + mark) + mark;
  }
}
