package io.zferry.database.insert;

import static io.zferry.error.OptionRef.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.database.sink.TargetColumn;
import io.zferry.error.ZferryException;
import io.zferry.warehouse.SqlNames;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The utility statements that load one file.
 *
 * @param utilityId the same for the same rows and table, so Db2 never runs one load twice at once
 */
record LoadStatement(String utilityId, String text) {
  /** Db2's limit. */
  private static final int ID_LENGTH = 16;

  /** Two 27,998-byte blocks on each of a 3390's 15 tracks. */
  private static final int CYLINDER_BYTES = 839_940;

  private static final int FEWEST_CYLINDERS = 10;

  /** Sixteen extents of this size are the 65,535 tracks that a basic dataset may have. */
  private static final int MOST_CYLINDERS = 273;

  static LoadStatement of(SqlTable table, LoadFile file, String workPrefix) {
    String prefix = workPrefix.toUpperCase(Locale.ROOT);
    if (prefix.length() > 17
        || !prefix.matches("[A-Z$#@][-A-Z0-9$#@]{0,7}(\\.[A-Z$#@][-A-Z0-9$#@]{0,7})*")) {
      throw ZferryException.setup(
          "\"%s\" is not a valid start for a dataset name. Set %s to qualifiers of up to 17 characters in all, such as PROD.WORK.",
          workPrefix, option("work-prefix"));
    }
    String hash =
        Hashing.sha256()
            .hashString(table.sql() + file.fields() + file.checksum(), UTF_8)
            .toString();
    String id = ("ZF" + hash.toUpperCase(Locale.ROOT)).substring(0, ID_LENGTH);
    long cylinders =
        Math.min(MOST_CYLINDERS, Math.max(FEWEST_CYLINDERS, file.bytes() / CYLINDER_BYTES / 2));
    StringBuilder text = new StringBuilder();
    for (String work : List.of("SORTIN", "SORTOUT", "ERRORS", "MAP")) {
      text.append(
          String.format(
              Locale.ROOT,
              "TEMPLATE %s DSN %s.%s.T&TIME..%1$s UNIT SYSDA SPACE(%d,%4$d) CYL DISP(NEW,DELETE,DELETE) ",
              work,
              prefix,
              id.substring(0, 8),
              cylinders));
    }
    // IBM supports the options only in this order.
    text.append("LOAD DATA INDDN SYSCLIEN RESUME YES WORKDDN(SORTIN,SORTOUT) FORMAT DELIMITED")
        .append(
            " UNICODE CCSID(367,1208,1200) NOSUBS ERRDDN ERRORS MAPDDN MAP BACKOUT YES SORTDEVT SYSDA")
        .append(" INTO TABLE ")
        .append(table.sql())
        .append(" NUMRECS ")
        .append(file.records())
        .append(
            file.fields().stream()
                .map(LoadStatement::field)
                .collect(Collectors.joining(", ", " (", ")")));
    return new LoadStatement(id, text.toString());
  }

  static String field(TargetColumn column) {
    String type =
        switch (column.hasTimeZone() ? TargetColumn.Kind.OTHER : column.kind()) {
          // Without MIXED, Db2 reads the bytes as 7-bit ASCII.
          case TEXT -> "CHAR MIXED";
          case INTEGER -> "INTEGER EXTERNAL";
          case DECIMAL -> "DECIMAL EXTERNAL";
          case DECFLOAT -> "DECFLOAT EXTERNAL";
          case REAL, DOUBLE -> "FLOAT EXTERNAL";
          case DATE -> "DATE EXTERNAL";
          case TIME -> "TIME EXTERNAL";
          case TIMESTAMP -> "TIMESTAMP EXTERNAL";
          case BOOLEAN, BYTES, OTHER ->
              throw ZferryException.setup(
                  "A delimited LOAD cannot fill %s. Use %s.", column, option("method", "insert"));
        };
    // INTEGER EXTERNAL has 32 bits.
    return SqlNames.quoted(column.name()) + " " + (column.type() == Types.BIGINT ? "BIGINT" : type);
  }
}
