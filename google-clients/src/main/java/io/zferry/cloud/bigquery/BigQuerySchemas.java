package io.zferry.cloud.bigquery;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.run.table.Digits;
import io.zferry.run.table.SchemaChange;
import io.zferry.run.table.StoredColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Schemas in BigQuery's terms, and BigQuery's limits on them. */
public final class BigQuerySchemas {
  private static final int COLUMNS = 10_000;
  private static final int RECORD_LEVELS = 15;
  private static final int DESCRIPTION_LENGTH = 1024;
  private static final int NUMERIC_SCALE = 9;
  private static final int NUMERIC_WHOLE_DIGITS = 29;
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?!_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER"
              + "|_CHANGE_(SEQUENCE_NUMBER|TYPE|TIMESTAMP))[\\p{L}\\p{M}\\p{N}_]{1,300}");
  private static final Map<String, String> SQL_NAMES =
      Map.of("INTEGER", "INT64", "FLOAT", "FLOAT64", "BOOLEAN", "BOOL", "RECORD", "STRUCT");

  private static final Map<String, Digits> DIGITS =
      Map.of(
          "INT64",
          Digits.INTEGER,
          "NUMERIC",
          Digits.decimal(38, NUMERIC_SCALE),
          "BIGNUMERIC",
          Digits.decimal(76, 38));

  private BigQuerySchemas() {}

  /** A schema file, as {@code bq mk --schema} reads it. */
  public static String json(TableSchema schema) {
    try {
      return GsonFactory.getDefaultInstance().toPrettyString(fields(schema));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Converts a schema, or refuses one that BigQuery would. */
  static List<TableFieldSchema> fields(TableSchema schema) {
    List<TableFieldSchema> fields = fields(schema.columns(), 1);
    long count = flattened(fields).count();
    if (count > COLUMNS) {
      throw ZferryException.setup(
          "The table would have %d columns, including nested ones, and BigQuery allows 10,000. Leave some out with %s, or do not use %s.",
          count, ReadOption.OMIT, ReadOption.FLATTEN);
    }
    return fields;
  }

  private static List<TableFieldSchema> fields(List<ColumnSpec> columns, int level) {
    Set<String> names = new HashSet<>();
    List<TableFieldSchema> fields = new ArrayList<>();
    for (ColumnSpec column : columns) {
      if (!NAME.matcher(column.name()).matches()
          || !names.add(column.name().toLowerCase(Locale.ROOT))) {
        throw ZferryException.setup(
            "BigQuery refuses the column name \""
                + column.name()
                + "\". A name is unique, has up to 300 letters, digits and underscores, and does"
                + " not start with a reserved prefix such as _FILE_.");
      }
      if (column.type().isNested() && level > RECORD_LEVELS) {
        throw ZferryException.setup(
            "%s is nested deeper than BigQuery's 15 levels. Use %s.",
            column.name(), ReadOption.FLATTEN);
      }
      String description = column.description();
      fields.add(
          new TableFieldSchema()
              .setName(column.name())
              .setType(type(column.type()))
              .setMode(column.type().kind() == ColumnType.Kind.LIST ? "REPEATED" : "NULLABLE")
              .setDescription(
                  description.substring(0, Math.min(description.length(), DESCRIPTION_LENGTH)))
              .setFields(
                  column.type().isNested() ? fields(column.type().fields(), level + 1) : null));
    }
    return fields;
  }

  private static String type(ColumnType type) {
    return switch (type.kind()) {
      case INTEGER -> "INTEGER";
      case DECIMAL, WIDE_DECIMAL ->
          type.scale() <= NUMERIC_SCALE && type.precision() - type.scale() <= NUMERIC_WHOLE_DIGITS
              ? "NUMERIC"
              : "BIGNUMERIC";
      case BOOLEAN -> "BOOLEAN";
      case DOUBLE -> "FLOAT";
      case TEXT -> "STRING";
      case BYTES -> "BYTES";
      case DATE -> "DATE";
      case TIMESTAMP -> "TIMESTAMP";
      case STRUCT, LIST -> "RECORD";
    };
  }

  /** A field's type as SQL spells it. The API has two names for some. */
  static String sqlType(TableFieldSchema field) {
    String type = SQL_NAMES.getOrDefault(field.getType(), field.getType());
    return "REPEATED".equals(field.getMode()) ? "ARRAY<" + type + ">" : type;
  }

  static SchemaChange change(List<TableFieldSchema> table, TableSchema data) {
    return SchemaChange.between(
        stored(table, data.columns()), stored(fields(data), data.columns()));
  }

  /** The same for a table that keeps its rows. BigQuery can widen only a top-level number. */
  static SchemaChange widening(List<TableFieldSchema> table, TableSchema data) {
    return SchemaChange.widening(sized(table, data), sized(fields(data), data));
  }

  private static List<StoredColumn> sized(List<TableFieldSchema> fields, TableSchema data) {
    return stored(fields, data.columns()).stream()
        .map(
            column ->
                new StoredColumn(
                    column.name(), column.type(), column.members(), DIGITS.get(column.type())))
        .toList();
  }

  /** The fields, of which those with these names get the types that a schema gives them. */
  static List<TableFieldSchema> retyped(
      List<TableFieldSchema> fields, Set<String> names, TableSchema schema) {
    Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    schema.columns().stream()
        .filter(column -> names.contains(column.name()))
        .forEach(column -> types.put(column.name(), type(column.type())));
    List<TableFieldSchema> retyped = new ArrayList<>(fields);
    retyped.replaceAll(
        field ->
            types.containsKey(field.getName())
                ? field.clone().setType(types.get(field.getName()))
                : field);
    return retyped;
  }

  private static List<StoredColumn> stored(List<TableFieldSchema> fields, List<ColumnSpec> data) {
    Map<String, ColumnType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    data.forEach(column -> types.put(column.name(), column.type()));
    List<StoredColumn> stored = new ArrayList<>();
    for (TableFieldSchema field : fields) {
      ColumnType given = types.getOrDefault(field.getName(), ColumnType.INTEGER);
      String type = sqlType(field);
      long scale = Objects.requireNonNullElse(field.getScale(), 0L);
      // BigQuery would round to a declared scale without an error.
      if (field.getPrecision() != null && scale < given.scale()) {
        type += "(" + field.getPrecision() + ", " + scale + ")";
      }
      stored.add(new StoredColumn(field.getName(), type, stored(members(field), given.fields())));
    }
    return stored;
  }

  /** A table's fields as they are, with the data's further ones after them at each level. */
  static List<TableFieldSchema> widened(List<TableFieldSchema> table, List<TableFieldSchema> data) {
    Map<String, TableFieldSchema> fields = new LinkedHashMap<>();
    for (TableFieldSchema field : Stream.concat(table.stream(), data.stream()).toList()) {
      fields.merge(
          field.getName().toLowerCase(Locale.ROOT),
          field,
          (old, given) ->
              members(old).isEmpty()
                  ? old
                  : old.clone().setFields(widened(members(old), members(given))));
    }
    // The client library cannot clone a field that holds an immutable list.
    return new ArrayList<>(fields.values());
  }

  /** The same fields without policies or the mode REQUIRED, which an ORC load cannot fill. */
  static List<TableFieldSchema> relaxed(List<TableFieldSchema> fields) {
    List<TableFieldSchema> relaxed = new ArrayList<>();
    for (TableFieldSchema field : fields) {
      TableFieldSchema copy = field.clone().setPolicyTags(null).setDataPolicies(null);
      relaxed.add(
          copy.setMode("REQUIRED".equals(field.getMode()) ? "NULLABLE" : field.getMode())
              .setFields(members(field).isEmpty() ? null : relaxed(members(field))));
    }
    return relaxed;
  }

  static Stream<TableFieldSchema> flattened(List<TableFieldSchema> fields) {
    return fields.stream()
        .flatMap(field -> Stream.concat(Stream.of(field), flattened(members(field))));
  }

  static List<TableFieldSchema> members(TableFieldSchema field) {
    return Objects.requireNonNullElse(field.getFields(), List.of());
  }

  static List<TableFieldSchema> of(Table table) {
    return table.getSchema() == null || table.getSchema().getFields() == null
        ? List.of()
        : table.getSchema().getFields();
  }

  static Table having(Table table, List<TableFieldSchema> fields) {
    return table.setSchema(
        new com.google.api.services.bigquery.model.TableSchema().setFields(fields));
  }
}
