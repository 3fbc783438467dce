package io.zferry.cloud.bigquery;

import static io.zferry.error.OptionRef.option;

import com.google.api.services.bigquery.model.EncryptionConfiguration;
import com.google.api.services.bigquery.model.GetIamPolicyRequest;
import com.google.api.services.bigquery.model.Policy;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import io.zferry.error.ZferryException;
import io.zferry.run.table.SchemaChange;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.TableSchema;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of a target table at the time when it was checked for a load.
 *
 * @param fields those that it will have, in its own order
 * @param rebuilt whether it must be recreated, because columns are dropped or change their type
 * @param resized the data's numbers that are wider or narrower than the table's
 */
record TargetSnapshot(
    TableName name,
    Mode mode,
    @Nullable Table existing,
    List<TableFieldSchema> fields,
    Partitioning arrangement,
    boolean rebuilt,
    Set<String> resized) {

  /** Refuses a load that the schema, the options or the table's state rule out. */
  static TargetSnapshot of(
      TableName name, @Nullable Table table, TableTarget asked, TableSchema schema) {
    List<TableFieldSchema> fields = BigQuerySchemas.fields(schema);
    Partitioning wanted = Partitioning.parse(asked.partitionBy(), asked.clusterBy(), fields);
    if (table == null) {
      return new TargetSnapshot(name, asked.mode(), null, fields, wanted, false, Set.of());
    }
    if (!"TABLE".equals(table.getType())) {
      throw ZferryException.setup(
          "%s has the type %s, and cannot be loaded. Set %s to an ordinary table.",
          name, table.getType(), option("table"));
    }
    asked.allow(hasRows(table));
    Partitioning present = Partitioning.of(table);
    wanted.requireAgreement(name, present);
    boolean keepsRows = asked.mode().keepsRows();
    SchemaChange change =
        keepsRows
            ? BigQuerySchemas.widening(BigQuerySchemas.of(table), schema)
            : BigQuerySchemas.change(BigQuerySchemas.of(table), schema);
    if (keepsRows) {
      change.requireAppendable(asked);
    }
    if (change.conflicts().isEmpty()) {
      List<TableFieldSchema> widened = BigQuerySchemas.widened(BigQuerySchemas.of(table), fields);
      Set<String> resized = change.resized().keySet();
      return new TargetSnapshot(
          name,
          asked.mode(),
          table,
          BigQuerySchemas.retyped(widened, resized, change.applyTo(schema)),
          present,
          false,
          resized);
    }
    // The table keeps its arrangement, so the new columns must still allow it.
    Partitioning.parse(
        present.isByIngestionTime() ? null : present.partitionBy(), present.clusterBy(), fields);
    return new TargetSnapshot(name, asked.mode(), table, fields, present, true, Set.of());
  }

  /**
   * The table's Cloud KMS key. BigQuery reports it with a version, but refuses one in a request.
   */
  @Nullable EncryptionConfiguration key() {
    EncryptionConfiguration reported =
        existing == null ? null : existing.getEncryptionConfiguration();
    return reported == null || reported.getKmsKeyName() == null
        ? null
        : new EncryptionConfiguration()
            .setKmsKeyName(reported.getKmsKeyName().replaceFirst("/cryptoKeyVersions/.*", ""));
  }

  static boolean hasRows(Table table) {
    return rows(table) > 0 || table.getStreamingBuffer() != null;
  }

  static long rows(Table table) {
    return table.getNumRows() == null ? 0 : table.getNumRows().longValueExact();
  }

  /** Finds the table's policies, and refuses a rebuild that would lose any. */
  Policies policies(BigQueryClient client, Jobs jobs, TableSchema schema) {
    if (existing == null) {
      return Policies.NONE;
    }
    Policies policies = Policies.of(jobs, name, existing);
    if (rebuilt && (policies.any() || hasOtherRules(client, existing))) {
      throw ZferryException.setup(
          "Cannot replace table "
              + name
              + ": "
              + BigQuerySchemas.change(BigQuerySchemas.of(existing), schema).conflictSummary()
              + ". Recreating the table would remove its access policies, grants, tags or keys, so change"
              + " those columns with ALTER TABLE first.");
    }
    return policies;
  }

  private boolean hasOtherRules(BigQueryClient client, Table table) {
    String resource =
        "projects/" + name.project() + "/datasets/" + name.dataset() + "/tables/" + name.table();
    Policy grants =
        client.call(api -> api.tables().getIamPolicy(resource, new GetIamPolicyRequest()));
    return grants.getBindings() != null && !grants.getBindings().isEmpty()
        || table.getResourceTags() != null
        || table.getTableConstraints() != null;
  }
}
