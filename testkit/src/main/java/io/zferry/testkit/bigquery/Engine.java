package io.zferry.testkit.bigquery;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.zferry.testkit.ApiError;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The in-memory DuckDB that holds the rows and runs the SQL. A BIGNUMERIC is wider than its
 * decimals, so it is kept as marked text: exact, but closed to arithmetic.
 */
final class Engine {
  static final String BIGNUMERIC_MARK = "bignumeric$";

  private static final Map<String, String> TYPES =
      Map.of(
          "INTEGER", "BIGINT",
          "NUMERIC", "DECIMAL(38,9)",
          "BIGNUMERIC", "STRUCT(\"" + BIGNUMERIC_MARK + "\" VARCHAR)",
          "FLOAT", "DOUBLE",
          "BOOLEAN", "BOOLEAN",
          "STRING", "VARCHAR",
          "BYTES", "BLOB",
          "DATE", "DATE",
          "TIME", "TIME",
          "TIMESTAMP", "TIMESTAMP WITH TIME ZONE");

  private @Nullable Connection connection;

  static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static String columns(List<Field> fields) {
    return fields.stream()
        .map(field -> quoted(field.name()) + " " + type(field))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String type(Field field) {
    String type =
        field.type().equals("RECORD")
            ? "STRUCT" + columns(field.members())
            : TYPES.get(field.type());
    if (type == null) {
      throw ApiError.invalid("Invalid value for type: " + field.type());
    }
    return field.isRepeated() ? type + "[]" : type;
  }

  /** Returns how many rows it changed. */
  long execute(String sql) {
    try (Statement statement = connection().createStatement()) {
      return statement.execute(sql) ? 0 : statement.getUpdateCount();
    } catch (SQLException e) {
      throw refusal(e);
    }
  }

  void widen(String table, String column, String type) {
    String name = quoted(column);
    String plain = "regexp_replace(%s::DECIMAL(38,9)::VARCHAR, '\\.?0+$', '')".formatted(name);
    String value =
        type.equals("BIGNUMERIC")
            ? "IF(%s IS NULL, NULL, {'%s': %s})".formatted(name, BIGNUMERIC_MARK, plain)
            : name;
    execute(
        "ALTER TABLE " + table + " ALTER " + name + " TYPE " + TYPES.get(type) + " USING " + value);
  }

  /** Fills a new table with rows of JSON. */
  void create(String table, List<Field> fields, List<JsonObject> rows) throws IOException {
    Path file = Files.createTempFile("rows", ".jsonl");
    try {
      Files.write(file, rows.stream().map(JsonObject::toString).toList());
      // Bytes stay escaped text until they are inserted, because the JSON reader does not decode
      // them.
      execute(
          "CREATE OR REPLACE TABLE " + table + columns(fields).replace("\" BLOB", "\" VARCHAR"));
      execute("COPY " + table + " FROM " + literal(file.toString()) + " (FORMAT json)");
    } finally {
      Files.delete(file);
    }
  }

  Result select(String sql) {
    execute("CREATE OR REPLACE TEMP TABLE result AS " + sql);
    try {
      List<Field> fields = describe("result");
      List<JsonObject> rows = new ArrayList<>();
      for (List<Object> row : cells("FROM result")) {
        rows.add(record(fields, row));
      }
      return new Result(fields, rows);
    } catch (SQLException e) {
      throw refusal(e);
    }
  }

  private List<Field> describe(String relation) throws SQLException {
    List<Field> fields = new ArrayList<>();
    for (List<Object> row : cells("DESCRIBE FROM " + relation)) {
      String name = row.get(0).toString();
      boolean repeated = row.get(1).toString().endsWith("[]");
      String stored = row.get(1).toString().replaceFirst("\\[]$", "");
      String type =
          TYPES.entrySet().stream()
              .filter(entry -> entry.getValue().equals(stored))
              .map(Map.Entry::getKey)
              .findFirst()
              .orElseGet(() -> computedType(stored));
      String member = quoted(name) + (repeated ? "[1]" : "");
      List<Field> members =
          type.equals("RECORD")
              ? describe("(SELECT unnest(" + member + ") FROM " + relation + ")")
              : List.of();
      fields.add(new Field(name, type, repeated ? "REPEATED" : "NULLABLE", members));
    }
    return fields;
  }

  private static String computedType(String type) {
    if (type.startsWith("STRUCT")) {
      return "RECORD";
    }
    return type.startsWith("DECIMAL") ? "NUMERIC" : type.contains("INT") ? "INTEGER" : "STRING";
  }

  private List<List<Object>> cells(String sql) throws SQLException {
    try (Statement statement = connection().createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getObject(i));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  private static JsonObject record(List<Field> fields, List<Object> cells) throws SQLException {
    JsonObject record = new JsonObject();
    for (int i = 0; i < fields.size(); i++) {
      record.add(fields.get(i).name(), value(fields.get(i), cells.get(i)));
    }
    return record;
  }

  private static JsonElement value(Field field, @Nullable Object cell) throws SQLException {
    if (cell == null) {
      return field.isRepeated() ? new JsonArray() : JsonNull.INSTANCE;
    } else if (cell instanceof Array array) {
      JsonArray items = new JsonArray();
      for (Object item : (Object[]) array.getArray()) {
        items.add(value(field, item));
      }
      return items;
    } else if (cell instanceof Struct struct) {
      return field.type().equals("BIGNUMERIC")
          ? value(field, new BigDecimal(struct.getAttributes()[0].toString()))
          : record(field.members(), Arrays.asList(struct.getAttributes()));
    } else if (cell instanceof BigDecimal decimal) {
      return JsonParser.parseString(decimal.stripTrailingZeros().toPlainString());
    } else if (cell instanceof Number number) {
      return new JsonPrimitive(number);
    } else if (cell instanceof Blob blob) {
      byte[] bytes = blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
      return new JsonPrimitive(Base64.getEncoder().encodeToString(bytes));
    }
    return new JsonPrimitive(
        cell instanceof OffsetDateTime time ? time.toInstant().toString() : cell.toString());
  }

  private Connection connection() throws SQLException {
    if (connection == null) {
      Properties settings = new Properties();
      settings.setProperty("autoinstall_known_extensions", "false");
      settings.setProperty("threads", "1");
      connection = DriverManager.getConnection("jdbc:duckdb:", settings);
      execute("SET TimeZone = 'UTC'");
    }
    return connection;
  }

  void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static ApiError refusal(SQLException failure) {
    return new ApiError(400, "invalidQuery", String.valueOf(failure.getMessage()));
  }
}
