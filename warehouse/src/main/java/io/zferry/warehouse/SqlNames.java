package io.zferry.warehouse;

/** Names in standard SQL. */
public final class SqlNames {
  private SqlNames() {}

  /** Any name as a delimited identifier, which SQL Server's driver accepts too. */
  public static String quoted(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }
}
