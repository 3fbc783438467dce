package io.zferry.warehouse;

import static io.zferry.error.OptionRef.option;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.zferry.batch.StructColumn;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.format.FileFormat;
import io.zferry.options.WriteOptions;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSet;
import io.zferry.rows.RowSource;
import io.zferry.run.table.QueryValue;
import io.zferry.run.table.SqlDialect;
import io.zferry.schema.TableSchema;
import io.zferry.warehouse.compare.Engine;
import io.zferry.warehouse.compare.Relation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A DuckDB session for a comparison. It only reads the warehouse, and spills to a scratch folder.
 */
public final class DuckDbWorkspace implements Engine, AutoCloseable {
  private final String file;
  private final String scratch;
  private final DuckDbSession session;
  private int tables;

  private interface Work<T> {
    T run() throws SQLException, IOException;
  }

  /** {@code warehouse} is the file whose tables are read, if any are. */
  public DuckDbWorkspace(@Nullable String warehouse, String scratch) {
    this.file = requireNonNullElse(warehouse, "the comparison");
    this.scratch = scratch;
    if (warehouse != null && !Files.isRegularFile(Path.of(warehouse))) {
      throw ZferryException.setup(
          "There is no warehouse %s. Name it with %s.", warehouse, option("warehouse"));
    }
    DuckDbSession.Access access =
        warehouse == null ? DuckDbSession.Access.NONE : DuckDbSession.Access.READ;
    session = guarded(() -> DuckDbFiles.openAlone(Path.of(file).toAbsolutePath(), access));
    execute(
        "SET temp_directory = "
            + DuckDbSession.literal(scratch + "/spill")
            + "; SET preserve_insertion_order = false");
  }

  private <T> T guarded(Work<T> work) {
    try {
      return work.run();
    } catch (SQLException failed) {
      throw DuckDbErrors.worded(file, failed);
    } catch (IOException failed) {
      throw FileStores.failure(failed);
    }
  }

  private String execute(String sql) {
    return guarded(
        () -> {
          session.execute(sql);
          return sql;
        });
  }

  public Relation table(String name, String table) {
    return described(name, DuckDbTable.named(table).sql());
  }

  /** Parquet files that zferry has just written. */
  public Relation parquet(String name, List<String> files, TableSchema schema) {
    return new Relation(name, DuckDbLoad.files(files), schema);
  }

  /** CSV files, with exact numbers. Their columns are matched by name. */
  public Relation csv(String name, List<CsvTable> files) {
    StringJoiner union = new StringJoiner(" UNION ALL BY NAME ", "(", ")");
    for (CsvTable each : files) {
      CsvTable table =
          new CsvTable("csv" + tables++, each.path(), each.form(), each.mark(), each.textColumns());
      union.add(
          guarded(
              () -> {
                DuckDbCsv.load(session, table);
                return "FROM " + table.name();
              }));
    }
    return described(name, union.toString());
  }

  private Relation described(String name, String sql) {
    return guarded(
        () -> {
          try (RowSet none = DuckDbRows.of(session, name, "FROM " + sql + " LIMIT 0");
              RowSource source = none.pieces().get(0).open()) {
            return new Relation(name, sql, source.schema());
          }
        });
  }

  /** Copies rows into one scratch file. A source without types takes the shape of {@code like}. */
  public static FlatFile copy(RowSet rows, TableSchema like, FileFormat format, String stem)
      throws IOException {
    FlatFileWriter writer = null;
    try {
      TableSchema first = null;
      for (RowPiece piece : rows.pieces()) {
        try (RowSource source = piece.openFor(like, WriteOptions.DEFAULTS)) {
          if (writer == null) {
            first = source.schema();
            writer = new FlatFileWriter(stem, format, first);
          } else if (!source.schema().equals(first)) {
            throw ZferryException.setup(
                "%s has other columns than %s.", piece.name(), rows.pieces().get(0).name());
          }
          for (StructColumn batch = source.next(); batch != null; batch = source.next()) {
            batch.copyBorrowed();
            writer.write(batch);
          }
        }
      }
      return requireNonNull(writer).file();
    } finally {
      IOUtils.close(writer);
    }
  }

  /** Rows of any other format, by way of a scratch file. */
  public Relation rows(String name, RowSet rows, TableSchema like) throws IOException {
    FlatFile copy = copy(rows, like, FileFormat.PARQUET, scratch + "/rows" + tables++);
    return parquet(name, List.of(copy.path()), copy.schema());
  }

  /** A relation's rows, for another warehouse. */
  public RowSet read(Relation relation) {
    return guarded(() -> DuckDbRows.of(session, relation.name(), "FROM " + relation.sql()));
  }

  @Override
  public SqlDialect dialect() {
    return SqlDialect.DUCKDB;
  }

  @Override
  public List<List<QueryValue>> rows(String sql) {
    return Engine.collect(
        out ->
            guarded(
                () -> {
                  DuckDbResults.small(session, sql, out);
                  return out;
                }));
  }

  @Override
  public String keep(String sql) {
    String table = "kept" + tables++;
    execute("CREATE TEMP TABLE " + table + " AS " + sql);
    return table;
  }

  @Override
  public void close() {
    guarded(
        () -> {
          session.close();
          return session;
        });
  }
}
