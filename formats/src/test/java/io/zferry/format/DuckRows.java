package io.zferry.format;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/** Reads Parquet, JSONL and CSV with DuckDB. */
final class DuckRows {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static Connection connection;

  private DuckRows() {}

  /** Returns the first column of a query's result. */
  static List<String> query(String sql) {
    try {
      if (connection == null) {
        connection = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
      }
      try (Statement statement = connection.createStatement();
          ResultSet result = statement.executeQuery(sql)) {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
          rows.add(result.getString(1));
        }
        return rows;
      }
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }

  static List<Object> read(FileFormat format, TableSchema schema, Path file) throws IOException {
    ColumnType row = ColumnType.struct(schema.columns());
    // DuckDB would take a JSON fraction as a double, so it checks JSON and hands it over as text.
    String sql =
        switch (format) {
          case PARQUET ->
              "select to_json(line::%s)::varchar from read_parquet('%s') line"
                  .formatted(spelling(row), file);
          case JSONL -> "select json::varchar from read_ndjson_objects('%s')".formatted(file);
          default ->
              ("select to_json(line)::varchar from read_csv('%s', auto_detect = false, header = true,"
                      + " allow_quoted_nulls = false, columns = {%s}) line")
                  .formatted(file, join(row, field -> field.name() + ": 'varchar'"));
        };
    List<Object> rows = new ArrayList<>();
    for (String json : query(sql)) {
      rows.add(value(row, parse(json), format));
    }
    return rows;
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new AssertionError(json, e);
    }
  }

  /** The type with text for every value, so that none passes through a double. */
  private static String spelling(ColumnType type) {
    if (!type.isNested()) {
      return "varchar";
    }
    String struct =
        "struct(" + join(type, field -> field.name() + " " + spelling(field.type())) + ")";
    return type.kind() == ColumnType.Kind.LIST ? struct + "[]" : struct;
  }

  private static String join(ColumnType type, Function<ColumnSpec, String> each) {
    return type.fields().stream().map(each).collect(Collectors.joining(", "));
  }

  static Object value(ColumnType type, JsonNode node, FileFormat format) {
    if (node.isNull()) {
      return null;
    }
    String text = node.asText();
    if (format == FileFormat.CSV && type.isNested() && node.isTextual()) {
      return value(type, parse(text), format);
    }
    return switch (type.kind()) {
      case INTEGER -> Long.valueOf(text);
      case DECIMAL, WIDE_DECIMAL -> new BigDecimal(text).setScale(type.scale());
      case BOOLEAN -> Boolean.valueOf(text);
      case DOUBLE -> Double.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN"));
      case TEXT -> text;
      case BYTES ->
          ByteBuffer.wrap(
              format == FileFormat.PARQUET ? blob(text) : Base64.getDecoder().decode(text));
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
      case STRUCT -> members(type, node, format);
      case LIST ->
          StreamSupport.stream(node.spliterator(), false)
              .map(item -> members(type, item, format))
              .toList();
    };
  }

  private static List<Object> members(ColumnType type, JsonNode node, FileFormat format) {
    return type.fields().stream()
        .map(field -> value(field.type(), node.get(field.name()), format))
        .toList();
  }

  private static byte[] blob(String escaped) {
    return Pattern.compile("\\\\x(..)")
        .matcher(escaped)
        .replaceAll(
            hex ->
                Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(hex.group(1)))))
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
