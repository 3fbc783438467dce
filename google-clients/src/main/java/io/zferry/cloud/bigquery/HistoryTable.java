package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.run.table.History;
import io.zferry.run.table.LoadRequest;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The table that keeps every version of a merged table's rows. */
record HistoryTable(BigQueryClient client, Jobs jobs, LoadRequest load) {
  TableName name() {
    return client.name(History.target(load.table()).name());
  }

  /**
   * Creates or changes it to match the merged table, and returns it. It never shows more than that.
   */
  Table prepare(TargetSnapshot merged, Policies policies) {
    TableName name = name();
    TableSchema columns =
        History.schema(
            BigQuerySchemas.widening(merged.fields(), load.schema()).applyTo(load.schema()));
    Table old = client.find(name).orElse(null);
    Policies own = old == null || !policies.any() ? Policies.NONE : Policies.of(jobs, name, old);
    if (policies.onRows() && !own.onRows() || policies.onColumns() && !own.onColumns()) {
      throw ZferryException.setup(
          "Table %s has access policies, and %s would copy its rows to a table that has none. Create %s with the same columns and"
              + " policies, and the TIMESTAMP columns valid_from and valid_to.",
          merged.name(), ReadOption.HISTORY, name);
    }
    List<TableFieldSchema> wanted =
        BigQuerySchemas.widened(
            BigQuerySchemas.relaxed(merged.fields()), BigQuerySchemas.fields(columns));
    if (old == null) {
      client.createIfMissing(name, new Table().setEncryptionConfiguration(merged.key()), wanted);
      return client.get(name);
    }
    TargetSnapshot target = TargetSnapshot.of(name, old, History.target(load.table()), columns);
    if (!members(BigQuerySchemas.widened(BigQuerySchemas.of(old), wanted))
        .equals(members(wanted))) {
      // BigQuery assigns one struct to another by position.
      throw ZferryException.setup(
          "The nested columns of %s are not in the order of those of %s. Rename it, so that a new one is started.",
          name, merged.name());
    }
    TableChanges changes = new TableChanges(client, jobs, name);
    changes.addColumns(columns, wanted);
    changes.widen(target.resized(), target.fields());
    return client.get(name);
  }

  /** The names within each top-level column, in order. */
  private static Set<List<String>> members(List<TableFieldSchema> fields) {
    return fields.stream()
        .map(
            field ->
                BigQuerySchemas.flattened(List.of(field))
                    .map(each -> each.getName().toLowerCase(Locale.ROOT))
                    .toList())
        .collect(Collectors.toSet());
  }
}
