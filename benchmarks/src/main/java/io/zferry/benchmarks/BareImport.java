package io.zferry.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Prints the seconds of DuckDB's own import, and of its closing the file: FOLDER DATABASE. */
public final class BareImport {
  private BareImport() {}

  public static void main(String[] arguments) throws SQLException {
    long start;
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:" + arguments[1]);
        PreparedStatement create =
            duckDb.prepareStatement(
                "CREATE TABLE " + Programs.TABLE + " AS FROM read_parquet(?)")) {
      create.setString(1, arguments[0] + "/*.parquet");
      start = System.nanoTime();
      create.execute();
    }
    System.out.println((System.nanoTime() - start) / 1e9);
  }
}
