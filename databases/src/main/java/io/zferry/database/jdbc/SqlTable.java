package io.zferry.database.jdbc;

import java.io.Serializable;

/**
 * A table or view, spelt as its database's catalog spells it.
 *
 * @param schema in MariaDB and MySQL, the database
 */
public record SqlTable(String schema, String name, Quoting quoting) implements Serializable {
  public SqlTable(String schema, String name) {
    this(schema, name, Quoting.STANDARD);
  }

  public String sql() {
    return (schema.isEmpty() ? "" : quoting.quoted(schema) + ".") + quoting.quoted(name);
  }

  @Override
  public String toString() {
    return schema.isEmpty() ? name : schema + "." + name;
  }
}
