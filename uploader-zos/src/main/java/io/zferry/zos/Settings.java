package io.zferry.zos;

import com.google.api.services.dataflow.model.FlexTemplateRuntimeEnvironment;
import com.google.api.services.dataflow.model.LaunchFlexTemplateParameter;
import io.zferry.run.manifest.LoadTarget;
import io.zferry.run.manifest.Staging;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import io.zferry.zos.load.Site;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Combines a step's statements into its action, its target and the settings of its job. */
public final class Settings {
  private static final long CLOUD_RUN_LIMIT = 2L << 30;

  /** What a step does. */
  enum Action {
    /** Ship a dataset and load it. */
    LOAD,
    /** Ship a dataset and add it to a batch. */
    STAGE,
    LOAD_BATCH,
    /** Ship a dataset without loading it. */
    SHIP,
    /** Write a query's rows to a dataset. */
    EXPORT,
    /** Check the site's set-up with a built-in sample. */
    VERIFY
  }

  private final Statements statements;
  private final Supplier<String> project;

  public Settings(Statements statements, Supplier<String> project) {
    this.statements = statements;
    this.project = project;
  }

  Action action() {
    return actionOf(statements);
  }

  /** The action. A statement that would have no effect in it is refused. */
  static Action actionOf(Statements statements) {
    Action action = statements.choice(Keyword.ACTION, Action.LOAD);
    if (action == Action.EXPORT) {
      statements.refuse(
          "an export reads DD QUERY and writes DD OUTFILE.", Keyword.TABLE, Keyword.OUTPUT);
    } else {
      statements.refuse(
          "it needs ACTION=EXPORT.",
          Keyword.BY_POSITION,
          Keyword.TRUNCATE,
          Keyword.ALLOW_RESTRICTED);
    }
    if (action != Action.STAGE && action != Action.LOAD_BATCH) {
      statements.refuse("it needs ACTION=STAGE or ACTION=LOAD-BATCH.", Keyword.BATCH);
    } else {
      statements.require(Keyword.BATCH);
    }
    if (action == Action.VERIFY) {
      statements.refuse(
          "ACTION=VERIFY loads only a scratch table, in DATASET.", Keyword.TABLE, Keyword.OUTPUT);
    } else {
      statements.refuse(
          "it needs ACTION=VERIFY. Name a table as TABLE=dataset.table.", Keyword.DATASET);
    }
    if (action == Action.LOAD_BATCH) {
      statements.refuse(
          "that belongs in the step that stages the dataset.",
          Keyword.TABLE,
          Keyword.OUTPUT,
          Keyword.RUNID);
    }
    return action;
  }

  public Staging staging() {
    return statements.require(Keyword.STAGING, Staging::new);
  }

  LoadTarget target() {
    Mode mode = statements.choice(Keyword.MODE, Mode.CREATE);
    String statsTable = statements.text(Keyword.STATS_TABLE).map(this::qualified).orElse(null);
    if (statements.text(Keyword.OUTPUT).isPresent()) {
      statements.refuse(
          "OUTPUT writes files and loads no table.",
          Keyword.TABLE,
          Keyword.PARTITION_BY,
          Keyword.CLUSTER_BY);
      if (mode.keepsRows()) {
        statements.refuse("a folder can only be created or replaced.", Keyword.MODE);
      }
      return new LoadTarget(
          null,
          new LoadTarget.Folder(
              statements.require(Keyword.OUTPUT, Staging::folder), mode == Mode.REPLACE),
          statsTable);
    }
    TableTarget table =
        new TableTarget(
            qualified(statements.require(Keyword.TABLE)),
            mode,
            statements.flag(Keyword.ADD_COLUMNS),
            statements.text(Keyword.PARTITION_BY).orElse(null),
            statements.list(Keyword.CLUSTER_BY));
    return new LoadTarget(table, null, statsTable);
  }

  /** Gives each table one spelling, because its name is part of a run's identity. */
  private String qualified(String table) {
    Matcher parts = Pattern.compile("(.+)[.:](\\w+\\.[^.]+)").matcher(table);
    return parts.matches()
        ? parts.group(1).toLowerCase(Locale.ROOT) + "." + parts.group(2)
        : project.get() + "." + table;
  }

  public Site site() {
    return site(action() == Action.EXPORT ? Keyword.EXPORT_TEMPLATE : Keyword.TEMPLATE, staging());
  }

  Site site(Keyword template, Staging staging) {
    String temporary = staging.temporary();
    FlexTemplateRuntimeEnvironment environment =
        new FlexTemplateRuntimeEnvironment()
            .setTempLocation(temporary)
            .setStagingLocation(staging().jars())
            .setIpConfiguration(statements.flag(Keyword.PRIVATE_IPS) ? "WORKER_IP_PRIVATE" : null);
    statements.text(Keyword.SERVICE_ACCOUNT).ifPresent(environment::setServiceAccountEmail);
    statements.text(Keyword.SUBNETWORK).ifPresent(environment::setSubnetwork);
    statements.text(Keyword.KMS_KEY).ifPresent(environment::setKmsKeyName);
    statements.text(Keyword.MACHINE_TYPE).ifPresent(environment::setMachineType);
    statements
        .text(Keyword.MAX_WORKERS)
        .map(Integer::valueOf)
        .ifPresent(environment::setMaxWorkers);
    return new Site(
        project.get(),
        statements.require(Keyword.REGION).toLowerCase(Locale.ROOT),
        new LaunchFlexTemplateParameter()
            .setContainerSpecGcsPath(statements.require(template))
            .setEnvironment(environment),
        statements
            .text(Keyword.CLOUD_RUN_JOB)
            .map(
                job ->
                    new Site.CloudRun(
                        job.toLowerCase(Locale.ROOT),
                        statements.size(Keyword.CLOUD_RUN_LIMIT, usualCloudRunLimit()))));
  }

  /**
   * An execution cannot be given a network or a key. So a step that names one stays on Dataflow,
   * unless its site says with a limit that the Cloud Run job is set up to match.
   */
  private long usualCloudRunLimit() {
    boolean confined =
        statements.flag(Keyword.PRIVATE_IPS)
            || statements.text(Keyword.SUBNETWORK).isPresent()
            || statements.text(Keyword.KMS_KEY).isPresent();
    return confined ? 0 : CLOUD_RUN_LIMIT;
  }
}
