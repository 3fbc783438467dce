package io.zferry.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads ORC and Parquet with pyarrow, whose C++ readers share no code with orc-core or
 * parquet-java. One Python process serves all tests, and ends with them.
 */
final class Pyarrow {
  private static final String PYTHON =
      System.getenv().getOrDefault("ZFERRY_TEST_PYTHON", "python3");
  private static final Optional<Process> READER = start();

  private Pyarrow() {}

  private static Optional<Process> start() {
    try {
      Process python =
          new ProcessBuilder(PYTHON, "src/test/python/read_rows.py")
              .redirectErrorStream(true)
              .start();
      return Optional.of(python).filter(unused -> "ready".equals(line(python)));
    } catch (IOException noPython) {
      return Optional.empty();
    }
  }

  private static String line(Process python) {
    try {
      return python.inputReader(UTF_8).readLine();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  static boolean isInstalled() {
    return READER.isPresent();
  }

  static boolean canRead(FileFormat format, List<?> rows) {
    return format == FileFormat.PARQUET || format == FileFormat.ORC && fitsNanoseconds(rows);
  }

  /** pyarrow reads ORC timestamps as 64-bit nanoseconds, which overflow outside these years. */
  private static boolean fitsNanoseconds(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().allMatch(Pyarrow::fitsNanoseconds);
    }
    return !(value instanceof LocalDateTime time) || time.getYear() > 1677 && time.getYear() < 2262;
  }

  /** Checks the types of the file's columns, and returns its rows. */
  static synchronized List<Object> read(TableSchema schema, Path file) throws IOException {
    Process python = READER.orElseThrow();
    python.outputWriter(UTF_8).append(file + "\n").flush();
    String types = line(python);
    List<String> lines =
        Stream.generate(() -> line(python)).takeWhile(line -> !line.isEmpty()).toList();
    ColumnType row = ColumnType.struct(schema.columns());
    assertThat(types).isEqualTo(arrowType(row));
    return lines.stream()
        .map(json -> DuckRows.value(row, DuckRows.parse(json), FileFormat.JSONL))
        .toList();
  }

  private static String arrowType(ColumnType type) {
    String members =
        type.fields().stream()
            .map(field -> field.name() + ": " + arrowType(field.type()))
            .collect(Collectors.joining(", ", "{", "}"));
    return switch (type.kind()) {
      case INTEGER -> "int64";
      case DECIMAL, WIDE_DECIMAL -> "decimal128(" + type.precision() + ", " + type.scale() + ")";
      case BOOLEAN -> "bool";
      case DOUBLE -> "double";
      case TEXT -> "string";
      case BYTES -> "binary";
      case DATE -> "date32[day]";
      case TIMESTAMP -> "timestamp";
      case STRUCT -> members;
      case LIST -> "[" + members + "]";
    };
  }
}
