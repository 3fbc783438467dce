package io.zferry.database.insert;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Database;
import io.zferry.warehouse.CsvTable;
import io.zferry.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Queries whose rows go into a database's tables.
 *
 * @param tables in the order in which they are filled
 * @param values for each name, a query of the database that gives one value
 * @param before statements that the database runs first, in the same transaction
 * @param method null for LOAD on Db2 for z/OS, and INSERT elsewhere
 * @param workPrefix the start of LOAD's work datasets' names, or null for the user's id
 * @param dryRun whether to check every row, and change nothing
 */
public record InsertJob(
    Database database,
    Warehouse warehouse,
    List<CsvTable> files,
    List<Table> tables,
    Map<String, String> values,
    List<String> before,
    @Nullable Method method,
    @Nullable String workPrefix,
    BitData bitData,
    boolean dryRun) {
  /** A table of the database, and the warehouse's query that gives its new rows. */
  public record Table(String name, String sql) {}

  /** How rows reach the database. */
  public enum Method {
    INSERT,
    LOAD
  }
}
