package io.zferry.cloud.bigquery;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ZferryException;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Changes the columns or labels of a table that exists. */
record TableChanges(BigQueryClient client, Jobs jobs, TableName name) {
  private static final int PATCH_TRIES = 5;

  /** Adds the fields that the table lacks. */
  void addColumns(TableSchema columns, List<TableFieldSchema> wanted) {
    patch(
        table -> {
          List<TableFieldSchema> fields = BigQuerySchemas.of(table);
          return BigQuerySchemas.change(fields, columns).added().isEmpty()
              ? Optional.empty()
              : Optional.of(
                  BigQuerySchemas.having(new Table(), BigQuerySchemas.widened(fields, wanted)));
        });
  }

  /** Gives the numbers of these names their wider types, which a patch cannot. */
  void widen(Set<String> names, List<TableFieldSchema> wanted) {
    if (names.isEmpty()) {
      return;
    }
    List<TableFieldSchema> present = BigQuerySchemas.of(client.get(name));
    for (String column : names) {
      String type = typeOf(column, wanted);
      if (!type.equals(typeOf(column, present))) {
        jobs.run(
            Jobs.sql(
                "ALTER TABLE "
                    + name.sql()
                    + " ALTER COLUMN `"
                    + column
                    + "` SET DATA TYPE "
                    + type));
      }
    }
  }

  private static String typeOf(String column, List<TableFieldSchema> fields) {
    return fields.stream()
        .filter(field -> field.getName().equalsIgnoreCase(column))
        .map(BigQuerySchemas::sqlType)
        .findFirst()
        .orElse("");
  }

  /**
   * Applies the patch, if any, that a function makes for the table as it is. The version check
   * keeps it from undoing a change that someone has just made, such as a policy tag.
   *
   * @return the table, once the function has no patch for it
   */
  Table patch(Function<Table, Optional<Table>> change) {
    for (int tries = 0; tries < PATCH_TRIES; tries++) {
      Table table = client.get(name);
      Optional<Table> patch = change.apply(table);
      if (patch.isEmpty()) {
        return table;
      }
      patchIfUnchanged(table, patch.get());
    }
    throw ZferryException.service(
        "Cannot update table " + name + ", because another program keeps changing it.");
  }

  /** Returns the patched table, or nothing if it is no longer as it was seen. */
  Optional<Table> patchIfUnchanged(Table seen, Table patch) {
    return client.attempt(
        api -> {
          var request = api.tables().patch(name.project(), name.dataset(), name.table(), patch);
          request.getRequestHeaders().setIfMatch(seen.getEtag());
          return request;
        },
        BigQueryClient.CHANGED_MEANWHILE);
  }
}
