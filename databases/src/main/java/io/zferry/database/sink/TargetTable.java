package io.zferry.database.sink;

import io.zferry.database.jdbc.Catalog;
import io.zferry.database.jdbc.CatalogColumn;
import io.zferry.database.jdbc.Names;
import io.zferry.database.jdbc.SqlTable;
import io.zferry.error.ZferryException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The table that gets the rows, as its database describes it. */
public record TargetTable(SqlTable name, List<TargetColumn> columns) {
  public static TargetTable read(Connection connection, String typed) throws SQLException {
    return read(
        connection,
        new Catalog(connection)
            .find(typed)
            .orElseThrow(() -> ZferryException.setup("The database has no table " + typed + ".")));
  }

  public static TargetTable read(Connection connection, SqlTable name) throws SQLException {
    Function<String, TargetPage> pages = TargetPages.of(connection, name);
    Catalog catalog = new Catalog(connection);
    List<CatalogColumn> declared = catalog.columns(name);
    Map<String, Generation> generated = Generation.of(connection, name, declared);
    String all = catalog.selectList(declared);
    boolean isDuckDb = connection.getMetaData().getDatabaseProductName().equals("DuckDB");
    List<TargetColumn> columns = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet none =
            statement.executeQuery("SELECT " + all + " FROM " + name.sql() + " WHERE 1 = 0")) {
      ResultSetMetaData described = none.getMetaData();
      for (int i = 1; i <= described.getColumnCount(); i++) {
        String label = described.getColumnName(i);
        TargetColumn column =
            TargetColumn.of(
                described, i, pages.apply(label), generated.getOrDefault(label, Generation.NONE));
        columns.add(isDuckDb ? withDuckDbSeconds(column) : column);
      }
    }
    return new TargetTable(name, columns);
  }

  /** That driver gives every time the scale 0. */
  private static TargetColumn withDuckDbSeconds(TargetColumn column) {
    return switch (column.typeName()) {
      case "TIME", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE", "TIMESTAMP_NS" -> column.withScale(6);
      case "TIMESTAMP_MS" -> column.withScale(3);
      default -> column;
    };
  }

  /** The columns that a query's columns name, exactly or else in any letter case. */
  public List<TargetColumn> named(List<String> names) {
    List<TargetColumn> chosen = new ArrayList<>();
    for (String wanted : names) {
      TargetColumn found =
          Names.find(columns, TargetColumn::name, wanted).orElseThrow(() -> unknown(wanted));
      if (chosen.contains(found)) {
        throw ZferryException.setup("The query returns the column %s twice.", wanted);
      }
      chosen.add(found);
    }
    return chosen;
  }

  private ZferryException unknown(String wanted) {
    return ZferryException.setup(
        "The query returns a column %s, which %s does not have. Its columns are: %s. Rename the column with AS.",
        wanted, name, columns.stream().map(TargetColumn::name).collect(Collectors.joining(", ")));
  }
}
