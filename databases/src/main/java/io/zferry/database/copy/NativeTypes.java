package io.zferry.database.copy;

import io.zferry.database.jdbc.SmallQueries;
import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.source.SourceColumn;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column's type as its own kind of database writes it. */
final class NativeTypes {
  private static final Pattern SIZED =
      Pattern.compile(
          "(?i)n?(var)?char|character( varying)?|(var)?binary|binary varying|(var)?graphic|[bc]lob|dbclob");
  private static final Pattern TIMED = Pattern.compile("(?i)time(stamp)?|datetime2|datetimeoffset");
  private static final Pattern SUFFIX =
      Pattern.compile("(?i)(.+?)( \\(\\))?( FOR BIT DATA| WITH TIME ZONE)?");

  /** All of Unicode, with keys that differ where their letter case does. */
  static final String MYSQL_TEXT = " CHARACTER SET utf8mb4 COLLATE utf8mb4_bin";

  private static final String MYSQL_TYPE =
      "SELECT CONCAT(column_type, COALESCE(CONCAT(' COLLATE ', collation_name), ''))"
          + " FROM information_schema.columns WHERE table_schema = ? AND table_name = ? AND column_name = ?";

  private NativeTypes() {}

  static String of(
      Connection connection, SqlDialect dialect, @Nullable SqlTable table, SourceColumn column)
      throws SQLException {
    if (dialect == SqlDialect.POSTGRESQL && table != null) {
      return SmallQueries.column(
              connection,
              "SELECT format_type(atttypid, atttypmod) FROM pg_attribute"
                  + " WHERE attrelid = ?::text::regclass AND attname = ?",
              table.sql(),
              column.name())
          .get(0);
    }
    if (dialect == SqlDialect.MYSQL) {
      PortableTypes types = new PortableTypes(dialect);
      return table == null
          ? types.sql(types.held(column))
          : SmallQueries.column(connection, MYSQL_TYPE, table.schema(), table.name(), column.name())
              .get(0);
    }
    return described(dialect, column);
  }

  static String described(SqlDialect dialect, SourceColumn column) {
    if (dialect == SqlDialect.SQL_SERVER && column.typeName().equals("timestamp")) {
      // A rowversion takes no values but its server's own.
      return "binary(8)";
    }
    Matcher parts =
        SUFFIX.matcher(column.typeName().replace(" identity", "").replace("serial", "int"));
    if (!parts.matches()) {
      return column.typeName();
    }
    String name = parts.group(1);
    String size = "";
    if (name.matches("(?i)decimal|numeric") && column.length() > 0) {
      size = "(" + column.length() + "," + column.scale() + ")";
    } else if (SIZED.matcher(name).matches() || name.equalsIgnoreCase("decfloat")) {
      boolean unlimited = column.length() <= 0 || column.length() > 8000;
      if (dialect == SqlDialect.SQL_SERVER && unlimited) {
        size = "(max)";
      } else if (!(dialect == SqlDialect.POSTGRESQL && column.length() == Integer.MAX_VALUE)) {
        size = "(" + column.length() + ")";
      }
    } else if (TIMED.matcher(name).matches()
        && !(dialect.isDb2() && name.equalsIgnoreCase("time"))) {
      size = "(" + column.scale() + ")";
    }
    return name + size + Objects.requireNonNullElse(parts.group(3), "");
  }
}
