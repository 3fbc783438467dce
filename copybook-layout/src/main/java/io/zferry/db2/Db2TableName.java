package io.zferry.db2;

/** A table's name. The schema is empty where none is written. */
record Db2TableName(String schema, String table) {
  /** Whether the two are the same, or would be under some default schema. */
  boolean mayBe(Db2TableName other) {
    return table.equals(other.table)
        && (schema.equals(other.schema) || schema.isEmpty() || other.schema.isEmpty());
  }

  @Override
  public String toString() {
    return schema.isEmpty() ? table : schema + "." + table;
  }
}
