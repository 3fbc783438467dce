package io.zferry.database.source;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.error.ZferryException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads the values for which drivers differ, with no detour through the JVM's time zone. */
public record Cells(SqlDialect dialect, Statement query, ResultSet result)
    implements AutoCloseable {
  public @Nullable LocalDate date(int index) throws SQLException {
    if (!dialect.isDb2()) {
      return result.getObject(index, LocalDate.class);
    }
    String text = result.getString(index);
    return text == null ? null : LocalDate.parse(text);
  }

  /** A timestamp. One with no zone is taken as UTC. */
  public @Nullable OffsetDateTime timestamp(SourceColumn column, int index) throws SQLException {
    if (column.isZoned()) {
      return result.getObject(index, OffsetDateTime.class);
    }
    LocalDateTime clock =
        dialect.isDb2()
            ? db2Timestamp(result.getString(index))
            : result.getObject(index, LocalDateTime.class);
    return clock == null ? null : clock.atOffset(ZoneOffset.UTC);
  }

  /** Db2's drivers differ in their separators and in their use of java.time, and hour 24 exists. */
  static @Nullable LocalDateTime db2Timestamp(@Nullable String text) {
    if (text == null) {
      return null;
    }
    return LocalDate.parse(text.substring(0, 10))
        .atStartOfDay()
        .plusHours(Long.parseLong(text.substring(11, 13)))
        .plusMinutes(Long.parseLong(text.substring(14, 16)))
        .plusNanos(new BigDecimal(text.substring(17)).movePointRight(9).longValueExact());
  }

  /** Text that is whole, since every encoder would put a question mark for half a character. */
  public @Nullable String text(SourceColumn column, int index) throws SQLException {
    String text = result.getString(index);
    for (int i = 0; text != null && i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw ZferryException.data(
            "Column %s holds half of a UTF-16 pair, which is not valid text. Cast it to binary in a %s.",
            column.name(), option("query"));
      }
    }
    return text;
  }

  @Override
  public void close() throws SQLException {
    query.close();
  }
}
