package io.zferry.database.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** Where a Db2 runs. IBM's one driver reaches all three, so the URL does not tell. */
public enum Db2Platform {
  ZOS,
  IBM_I,
  LINUX,
  /** It is another product. */
  NONE;

  /** The version starts with IBM's product id, except in jt400. */
  public static Db2Platform of(Connection connection) throws SQLException {
    DatabaseMetaData about = connection.getMetaData();
    String version = String.valueOf(about.getDatabaseProductVersion());
    if (version.startsWith("DSN")) {
      return ZOS;
    }
    String product = String.valueOf(about.getDatabaseProductName());
    if (version.startsWith("QSQ") || product.endsWith("AS/400")) {
      return IBM_I;
    }
    return product.startsWith("DB2/") ? LINUX : NONE;
  }
}
