package io.zferry.beam.portable;

import io.zferry.error.Spelling;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** A transform's configuration. Its schema has a field for each reading option, in snake case. */
record Configuration(Row row) {
  static final Field COPYBOOK = required("copybook", "The file of the record layout.");
  static final Field OPTIONS_FILE =
      optional(
          "options_file",
          FieldType.STRING,
          "A YAML file of reading options. Those given here come after it.");

  private static final Field ERROR_OUTPUT =
      required("output", "The name of the output for rejects.");
  private static final Field ERROR_HANDLING =
      optional(
          "error_handling",
          FieldType.row(Schema.of(ERROR_OUTPUT)),
          "Sends rejects to an output of their own. Without it, a reject fails the pipeline.");

  /** A collection has one schema, so these have no use. */
  private static final Set<ReadOption<?>> SEVERAL_TABLES =
      Set.of(ReadOption.SPLIT_TABLES, ReadOption.CHILD_TABLES);

  /** The transform's own fields, and then those that reading and writing share. */
  static Schema schema(Field... own) {
    return Stream.of(
            Stream.of(own),
            Stream.of(COPYBOOK, OPTIONS_FILE, ERROR_HANDLING),
            options().map(Configuration::field))
        .flatMap(fields -> fields)
        .collect(Schema.toSchema());
  }

  static Field required(String name, String description) {
    return Field.of(name, FieldType.STRING).withDescription(description);
  }

  static Field optional(String name, FieldType type, String description) {
    return Field.nullable(name, type).withDescription(description);
  }

  private static Stream<ReadOption<?>> options() {
    return ReadOption.all(ReadOption.Scope.RECORDS).stream()
        .filter(option -> !SEVERAL_TABLES.contains(option));
  }

  private static Field field(ReadOption<?> option) {
    String name = option.name().replace('-', '_');
    String help = option.label() + ": " + option.help();
    return switch (option.arity()) {
      case FLAG -> optional(name, FieldType.BOOLEAN, option.help());
      case SINGLE -> optional(name, FieldType.STRING, help);
      case REPEATED -> optional(name, FieldType.array(FieldType.STRING), help);
    };
  }

  /** A field's values as text: none, one, or the items of a list. */
  List<String> all(Field field) {
    Object value = row.getValue(field.getName());
    Stream<?> values =
        value instanceof Collection<?> list ? list.stream() : Stream.ofNullable(value);
    return values.map(String::valueOf).toList();
  }

  Optional<String> text(Field field) {
    return all(field).stream().findFirst();
  }

  String require(Field field) {
    return text(field).orElseThrow(() -> ZferryException.setup("%s is missing.", field.getName()));
  }

  boolean has(Field flag) {
    return Boolean.TRUE.equals(row.getBoolean(flag.getName()));
  }

  Optional<String> errorOutput() {
    return Optional.ofNullable(row.getRow(ERROR_HANDLING.getName()))
        .map(handling -> new Configuration(handling).require(ERROR_OUTPUT));
  }

  /** Gives a transform each reading option that is set. */
  <T> T withOptions(T transform, OptionSetter<T> setter) {
    T result = transform;
    for (ReadOption<?> option : options().toList()) {
      for (String value : all(field(option))) {
        result = setter.with(result, option, value);
      }
    }
    return result;
  }

  /** The {@code withOption} method of a transform. */
  interface OptionSetter<T> {
    T with(T transform, ReadOption<?> option, String value);
  }

  /** Runs a step of an expansion. Its error names options as the configuration does. */
  static PCollectionRowTuple spelled(Supplier<PCollectionRowTuple> expansion) {
    try {
      return expansion.get();
    } catch (ZferryException failed) {
      throw failed.reworded("%s", failed.failure().spelled(Spelling.TEMPLATE));
    }
  }
}
