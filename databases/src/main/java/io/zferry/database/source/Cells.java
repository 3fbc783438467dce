package io.zferry.database.source;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.jdbc.SqlDialect;
import io.zferry.database.jdbc.ValueWarnings;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.CodePage;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values for which drivers differ, with no detour through the JVM's time zone. One that
 * cannot be read exactly is a {@link BadValue}.
 */
public record Cells(SqlDialect dialect, Statement query, ResultSet result)
    implements AutoCloseable {
  private static final LocalDateTime YEAR_10000 = LocalDate.of(10_000, 1, 1).atStartOfDay();

  /** Moves to the next row. After the last, refuses a query that changed values with a warning. */
  public boolean next(String source) throws SQLException {
    if (result.next()) {
      return true;
    }
    ValueWarnings.require(query.getWarnings(), dialect, source, List.of());
    return false;
  }

  /** The values of this row about which the driver has warned. Call it after the row's getters. */
  public List<BadValue> warned(List<SourceColumn> columns) throws SQLException {
    // MariaDB's driver would read the rest of the result to answer.
    SQLWarning first = dialect == SqlDialect.MYSQL ? null : ValueWarnings.of(result);
    if (first == null) {
      return List.of();
    }
    List<BadValue> bad = new ArrayList<>();
    for (SQLWarning warning : ValueWarnings.among(first, dialect)) {
      int index = ValueWarnings.column(warning);
      if (index == 0 || index > columns.size()) {
        ValueWarnings.require(warning, dialect, "the source", List.of());
      } else {
        bad.add(BadValue.unreadable(columns.get(index - 1), String.valueOf(warning.getMessage())));
      }
    }
    result.clearWarnings();
    return bad;
  }

  public @Nullable LocalDate date(SourceColumn column, int index) throws SQLException {
    return readsTimesAsText()
        ? parsed(column, result.getString(index), LocalDate::parse)
        : result.getObject(index, LocalDate.class);
  }

  /** A timestamp. One with no zone is taken as UTC. */
  public @Nullable OffsetDateTime timestamp(SourceColumn column, int index) throws SQLException {
    if (column.isZoned()) {
      return result.getObject(index, OffsetDateTime.class);
    }
    LocalDateTime clock =
        readsTimesAsText()
            ? parsed(column, result.getString(index), Cells::db2Timestamp)
            : result.getObject(index, LocalDateTime.class);
    return clock == null ? null : clock.atOffset(ZoneOffset.UTC);
  }

  private boolean readsTimesAsText() {
    return dialect.isDb2() || dialect == SqlDialect.MYSQL;
  }

  private static <T> @Nullable T parsed(
      SourceColumn column, @Nullable String text, Function<String, T> parser) {
    try {
      return text == null ? null : parser.apply(text);
    } catch (DateTimeException | NumberFormatException | IndexOutOfBoundsException invalid) {
      throw BadValue.unsupported(column, "a date that is not in the calendar");
    }
  }

  /**
   * Db2's drivers differ in their separators and in their use of java.time, and hour 24 exists. Its
   * highest timestamp, RPG's *HIVAL, becomes the last microsecond of 9999.
   */
  static LocalDateTime db2Timestamp(String text) {
    LocalDateTime time =
        LocalDate.parse(text.substring(0, 10))
            .atStartOfDay()
            .plusHours(Long.parseLong(text.substring(11, 13)))
            .plusMinutes(Long.parseLong(text.substring(14, 16)))
            .plusNanos(new BigDecimal(text.substring(17)).movePointRight(9).longValueExact());
    return time.equals(YEAR_10000) ? time.minusNanos(1000) : time;
  }

  /** Text that is whole, since every encoder would put a question mark for half a character. */
  public @Nullable String text(SourceColumn column, int index) throws SQLException {
    CodePage page = column.page();
    if (page != null) {
      byte[] bytes = result.getBytes(index);
      return bytes == null ? null : decoded(column, page, ByteBuffer.wrap(bytes));
    }
    String text = result.getString(index);
    for (int i = 0; text != null && i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw new BadValue(
            column,
            Reason.of(
                "Column %s holds half of a UTF-16 pair, which is not valid text. Cast it to binary in a %s.",
                Message.plain(column.name()), option("query")));
      }
    }
    return text;
  }

  static String decoded(SourceColumn column, CodePage page, ByteBuffer bytes) {
    try {
      return page.charset().newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException other) {
      throw BadValue.unreadable(column, "it is not text in " + page.name());
    }
  }

  @Override
  public void close() throws SQLException {
    query.close();
  }
}
