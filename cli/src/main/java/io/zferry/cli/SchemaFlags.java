package io.zferry.cli;

import static io.zferry.error.OptionRef.option;

import io.zferry.database.source.SchemaTables;
import io.zferry.error.ZferryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which tables of a schema a sync copies. */
final class SchemaFlags {
  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description =
          "Copy every table of this schema. With --schema-only, its views and routines too.")
  @Nullable String name;

  @Option(
      names = "--tables",
      paramLabel = "TABLE",
      split = ",",
      description = "For --schema: only these tables or views.")
  List<String> tables = new ArrayList<>();

  @Option(
      names = "--leave-out",
      paramLabel = "TABLE",
      split = ",",
      description = "For --schema: tables to exclude.")
  List<String> leftOut = new ArrayList<>();

  @Option(
      names = "--prefix",
      paramLabel = "TEXT",
      description = "For --schema: a prefix for the name of each warehouse table.")
  String prefix = "";

  /** Nothing where no schema is named. */
  Optional<SchemaTables> read() {
    if (name == null && !(tables.isEmpty() && leftOut.isEmpty() && prefix.isEmpty())) {
      throw ZferryException.setup(
          "%s, %s and %s need %s.",
          option("tables"), option("leave-out"), option("prefix"), option("schema"));
    }
    return Optional.ofNullable(name).map(schema -> new SchemaTables(schema, tables, leftOut));
  }
}
