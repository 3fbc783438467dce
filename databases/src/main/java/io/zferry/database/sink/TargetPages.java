package io.zferry.database.sink;

import io.zferry.database.jdbc.Db2Platform;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.print.TextEncoder;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Asks a database for its columns' code pages. SQL Server and Db2 store a question mark, a
 * substitute or a look-alike for a character that a page lacks, and report no error.
 */
final class TargetPages {
  /** The types text, varchar and char have their collation's page, and the others hold UTF-16. */
  private static final String SQL_SERVER =
      """
      SELECT name, CASE WHEN system_type_id IN (35, 167, 175)
        THEN CAST(COLLATIONPROPERTY(collation_name, 'CodePage') AS int) ELSE 1200 END, 1
      FROM sys.columns WHERE object_id = OBJECT_ID(QUOTENAME(?) + '.' + QUOTENAME(?))""";

  private static final String DB2_ZOS =
      """
      SELECT NAME, CCSID, CASE WHEN COLTYPE IN ('CHAR', 'VARCHAR', 'LONGVAR') THEN 1 ELSE 0 END
      FROM SYSIBM.SYSCOLUMNS WHERE TBCREATOR = ? AND TBNAME = ?""";

  private static final String DB2_I =
      """
      SELECT COLUMN_NAME, "CCSID", CASE WHEN DATA_TYPE IN ('CHAR', 'VARCHAR') THEN 1 ELSE 0 END
      FROM QSYS2.SYSCOLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?""";

  /** There a length may count characters, and Db2 itself refuses a value that is too long. */
  private static final String DB2_LINUX =
      "SELECT COLNAME, CODEPAGE, 0 FROM SYSCAT.COLUMNS WHERE TABSCHEMA = ? AND TABNAME = ?";

  private static final Set<Integer> UTF16 = Set.of(1200, 13_488);
  private static final int WINDOWS_UTF8 = 65_001;
  private static final TargetPage UNKNOWN = new TargetPage(null, false, TargetPage.PAST_ASCII);

  private final Connection connection;
  private final SqlTable table;
  private final Map<String, Optional<TextEncoder>> encoders = new HashMap<>();

  private interface Reading {
    TargetPage page(int number, boolean countsBytes);
  }

  private TargetPages(Connection connection, SqlTable table) {
    this.connection = connection;
    this.table = table;
  }

  /** Gives the page for a column's name. */
  static Function<String, TargetPage> of(Connection connection, SqlTable table)
      throws SQLException {
    return new TargetPages(connection, table).read();
  }

  private Function<String, TargetPage> read() throws SQLException {
    return switch (Db2Platform.of(connection)) {
      case ZOS -> listed(DB2_ZOS, this::ibm);
      case IBM_I -> listed(DB2_I, this::ibm);
      case LINUX -> listed(DB2_LINUX, this::ibm);
      case NONE -> ofProduct(connection.getMetaData().getDatabaseProductName());
    };
  }

  private Function<String, TargetPage> ofProduct(String product) throws SQLException {
    if (product.equals("Microsoft SQL Server")) {
      return listed(SQL_SERVER, this::windows);
    }
    TargetPage all =
        switch (product) {
          case "PostgreSQL" -> postgres();
          case "H2", "DuckDB", "SQLite" -> TargetPage.UNICODE;
          default -> UNKNOWN;
        };
    return column -> all;
  }

  private Function<String, TargetPage> listed(String sql, Reading reading) throws SQLException {
    Map<String, TargetPage> pages = new HashMap<>();
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setString(1, table.schema());
      query.setString(2, table.name());
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          pages.put(rows.getString(1), reading.page(rows.getInt(2), rows.getInt(3) == 1));
        }
      }
    }
    // These catalogs list no columns for an alias or a synonym.
    return column -> pages.getOrDefault(column, UNKNOWN);
  }

  /** IBM has several tables for each double-byte page, and Db2's may not be the JDK's. */
  private TargetPage ibm(int ccsid, boolean countsBytes) {
    if (UTF16.contains(ccsid)) {
      return TargetPage.UNICODE;
    }
    String name = Integer.toString(ccsid);
    TextEncoder encoder = encoder(name);
    if (encoder == null) {
      return new TargetPage(null, false, TargetPage.PAST_SPACE);
    }
    CodePage page = CodePage.of(name);
    boolean certain =
        page.equals(CodePage.UTF8) || page.charset().newEncoder().maxBytesPerChar() == 1;
    return new TargetPage(encoder, countsBytes, certain ? TargetPage.NONE : TargetPage.PAST_ASCII);
  }

  private TargetPage windows(int number, boolean countsBytes) {
    if (UTF16.contains(number)) {
      return TargetPage.UNICODE;
    }
    // The JDK's cp874 to cp950 are IBM's pages of those numbers, which differ from Microsoft's.
    TextEncoder encoder =
        encoder(
            switch (number) {
              case WINDOWS_UTF8 -> CodePage.UTF8.name();
              case 874, 932, 936, 949, 950 -> "ms" + number;
              default -> "cp" + number;
            });
    return encoder == null ? UNKNOWN : new TargetPage(encoder, countsBytes, TargetPage.NONE);
  }

  /** The server refuses what it cannot store, but names no row. */
  private TargetPage postgres() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet setting = statement.executeQuery("SHOW server_encoding")) {
      setting.next();
      String name = setting.getString(1);
      return name.matches("LATIN[1-59]|WIN125\\d")
          ? new TargetPage(encoder(name.replace("WIN", "cp")), false, TargetPage.NONE)
          : TargetPage.UNICODE;
    }
  }

  private @Nullable TextEncoder encoder(String name) {
    return encoders.computeIfAbsent(name, TargetPages::find).orElse(null);
  }

  private static Optional<TextEncoder> find(String name) {
    try {
      return Optional.of(new TextEncoder(CodePage.of(name)));
    } catch (ZferryException unknownToJava) {
      return Optional.empty();
    }
  }
}
