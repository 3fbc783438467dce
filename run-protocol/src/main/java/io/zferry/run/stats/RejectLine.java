package io.zferry.run.stats;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A line of a rejects file. That of a load has a record of a file, with its bytes; that of an
 * export has a row of a source, with its values.
 *
 * @param problem the reason without any record data; null in files of the first release
 */
public record RejectLine(
    @Nullable Long record,
    @Nullable Long offset,
    @Nullable String file,
    @Nullable Long row,
    @Nullable String source,
    String field,
    String picture,
    @Nullable Integer fieldOffset,
    @Nullable Integer fieldLength,
    @Nullable String problem,
    String reason,
    @Nullable String bytes,
    @Nullable List<String> masked,
    @Nullable String maskFingerprint,
    @Nullable JsonElement values) {
  private static final Gson GSON = new Gson();

  /** The reject on a line, or nothing if the line is damaged. */
  public static Optional<RejectLine> parse(String line) {
    try {
      return Optional.ofNullable(GSON.fromJson(line, RejectLine.class))
          .filter(read -> read.field != null && read.picture != null && read.reason != null);
    } catch (JsonParseException damaged) {
      return Optional.empty();
    }
  }

  /** The same reject, numbered after so many earlier records. */
  public RejectLine after(long earlier) {
    return new RejectLine(
        requireNonNull(record) + earlier,
        offset,
        file,
        row,
        source,
        field,
        picture,
        fieldOffset,
        fieldLength,
        problem,
        reason,
        bytes,
        masked,
        maskFingerprint,
        values);
  }
}
