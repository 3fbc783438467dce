package io.zferry.pipelines.template;

import io.zferry.database.jdbc.BitData;
import io.zferry.database.jdbc.Database;
import io.zferry.database.jdbc.Secret;
import io.zferry.database.reject.RowLimits;
import io.zferry.database.source.SourceRequest;
import io.zferry.database.sync.SyncRequest;
import io.zferry.error.ZferryException;
import io.zferry.masking.ColumnMasks;
import io.zferry.options.SecretName;
import io.zferry.pipelines.sync.SyncPipeline;
import io.zferry.warehouse.BigQueryWarehouse;
import java.util.Optional;
import org.apache.beam.sdk.PipelineResult;
import org.jspecify.annotations.Nullable;

/** The sync Flex Template. {@code main} plans the run, and its job starts after that has ended. */
public final class SyncTemplate {
  private SyncTemplate() {}

  public static void main(String[] arguments) {
    run(Templates.options(SyncOptions.class, arguments));
  }

  public static PipelineResult run(SyncOptions options) {
    String table = required(options.getTable(), "table");
    BigQueryWarehouse bigQuery = Templates.bigQuery(options);
    String secret = options.getPasswordSecret();
    Secret password = secret == null ? null : new Secret(secret, bigQuery.access());
    if (password != null && !password.isManaged()) {
      throw ZferryException.setup("workers can read a password only from Secret Manager.");
    }
    Database database =
        new Database(
            required(options.getJdbc(), "jdbc"),
            options.getUser(),
            password,
            Templates.list(options.getDriverJars()));
    Templates.requireManagedKey(
        Optional.ofNullable(options.getMaskKey()).map(name -> SecretName.of(name, "key")));
    ColumnMasks masks = ColumnMasks.of(Templates.list(options.getMask()), options.getMaskKey());
    SyncRequest request =
        new SyncRequest(
            new SourceRequest(
                database,
                options.getSource(),
                options.getQuery(),
                Templates.list(options.getKey()),
                Templates.list(options.getAsText()),
                BitData.of(Templates.list(options.getBitData()))),
            masks,
            bigQuery,
            Targets.table(table, options, true)
                .checkedBy(options.getReconcile(), options.getAllowExpired()),
            SyncRequest.Increments.of(
                options.getVersionColumn(), options.getKeepDeleted(), options.getTrustVersion()),
            options.getPartitions(),
            Targets.stem(table, options),
            new SyncRequest.Guards(
                RowLimits.of(options.getMaxRejects(), options.getMaxDeletes()),
                options.getNewSource(),
                options.getDropKeptRows()));
    return SyncPipeline.launch(request, options);
  }

  private static String required(@Nullable String value, String parameter) {
    if (value == null) {
      throw ZferryException.setup("give the parameter " + parameter + ".");
    }
    return value;
  }
}
