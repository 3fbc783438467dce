package io.zferry.db2;

import io.zferry.layout.CodePage;
import io.zferry.layout.Storage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A LOAD statement: how the records of one file look.
 *
 * @param file the DD name of the data
 * @param ccsids the single-byte, mixed and graphic pages, as far as they are stated
 * @param delimiters nothing unless the format is DELIMITED
 */
record LoadCard(
    SqlToken place,
    String file,
    Scheme scheme,
    List<Integer> ccsids,
    Storage.FloatFormat floats,
    @Nullable Delimiters delimiters,
    List<Into> tables) {
  /** The constants after COLDEL, CHARDEL and DECPT, as far as they are stated. */
  record Delimiters(
      @Nullable SqlToken column, @Nullable SqlToken string, @Nullable SqlToken point) {}

  enum Scheme {
    EBCDIC,
    ASCII,
    UNICODE
  }

  /** An INTO TABLE clause. */
  record Into(SqlToken place, Db2TableName name, @Nullable Comparison when, List<Entry> entries) {}

  /**
   * A field specification.
   *
   * @param span its POSITION, or null for the byte after the field before it
   * @param type the type's first word
   */
  record Entry(
      SqlToken name,
      @Nullable Span span,
      String type,
      SqlKind kind,
      List<Integer> sizes,
      boolean isExternalNumber,
      @Nullable Comparison nullIf) {}

  /** Bytes of a record. The offset counts from 0, and the length is 0 where no end is stated. */
  record Span(int offset, int length) {}

  /** A test of the bytes at a span, or else of the field that {@code subject} names. */
  record Comparison(SqlToken subject, @Nullable Span span, SqlToken literal) {}

  /** The page of CHAR and VARCHAR fields. A mixed page holds all of its single-byte one. */
  Optional<String> page() {
    if (scheme == Scheme.UNICODE) {
      return Optional.of(CodePage.UTF8.name());
    }
    return ccsids.stream()
        .limit(2)
        .filter(ccsid -> ccsid != 0 && ccsid < 65_534)
        .reduce((single, mixed) -> mixed)
        .map(String::valueOf)
        .or(() -> scheme == Scheme.ASCII ? Optional.of("ascii") : Optional.empty());
  }
}
