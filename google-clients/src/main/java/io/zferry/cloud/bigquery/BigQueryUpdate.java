package io.zferry.cloud.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import io.zferry.error.ZferryException;
import io.zferry.options.ReadOption;
import io.zferry.run.manifest.Staging;
import io.zferry.run.stats.RowChanges;
import io.zferry.run.table.FirstRow;
import io.zferry.run.table.History;
import io.zferry.run.table.LoadMerge;
import io.zferry.run.table.LoadRequest;
import io.zferry.run.table.MergeCounts;
import io.zferry.run.table.Overwrite;
import io.zferry.run.table.RunKey;
import io.zferry.run.table.SqlDialect;
import io.zferry.run.table.StagedTable;
import io.zferry.run.table.TableTarget;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges a load into its table, or overwrites some rows of its tables, in one transaction. */
public final class BigQueryUpdate {
  /** The most partitions that one job may change. */
  private static final int LISTED_VALUES = 4_000;

  private final BigQueryClient client;

  /** One table of the run. */
  private record Part(StagedLoad load, InputGuard guard) {
    StagedTable sql(String reach) {
      return new StagedTable(
          guard.load(), SqlDialect.BIGQUERY, guard.name().sql(), load.staging().sql(), reach);
    }
  }

  public BigQueryUpdate(BigQueryClient client) {
    this.client = client;
  }

  public List<RowChanges> run(RunKey run, List<LoadRequest> loads) {
    RunKey.requireDistinct(
        loads.stream().map(load -> client.name(load.table().name()).toString()).toList());
    List<Part> parts = ConcurrentJobs.map(loads, load -> part(run, load));
    try {
      List<Table> before =
          ConcurrentJobs.map(
              parts,
              part -> {
                part.load().stage(run);
                part.load().requireNoneExpired();
                part.load().prepareTarget(part.guard().load().schema());
                return part.guard().current();
              });
      List<Table> changed = new ArrayList<>(before);
      List<String> script = new ArrayList<>();
      List<RowChanges> made = new ArrayList<>();
      for (int i = 0; i < parts.size(); i++) {
        made.add(
            loads.get(i).table().mode() == TableTarget.Mode.MERGE
                ? merge(parts.get(i), before.get(i), script, changed)
                : overwrite(parts, i, before.get(i), script));
      }
      // A load that was refused above has left the positions in force.
      for (int i = 0; i < parts.size(); i++) {
        InputGuard guard = parts.get(i).guard();
        changed.set(
            i, new PositionLabel(guard).end(before.get(i)).orElseThrow(() -> overtaken(guard)));
      }
      if (!script.isEmpty()) {
        commit(parts.get(0).guard(), changed, script);
      }
      for (int i = 0; i < parts.size(); i++) {
        new PositionLabel(parts.get(i).guard()).endAfterPublishing();
        parts.get(i).guard().note(before.get(i));
      }
      return made;
    } finally {
      parts.forEach(part -> part.load().discard());
    }
  }

  private Part part(RunKey run, LoadRequest load) {
    load.files().forEach(BigQueryLoader::requireOneObject);
    TableName name = client.name(load.table().name());
    Jobs jobs = client.jobsNear(name);
    TargetSnapshot target =
        TargetSnapshot.of(name, client.find(name).orElse(null), load.table(), load.schema());
    return new Part(
        new StagedLoad(client, jobs, load, target), new InputGuard(client, jobs, name, run, load));
  }

  private RowChanges merge(Part part, Table table, List<String> script, List<Table> changed) {
    StagedTable sql = part.sql(Partitioning.everyRow(table, "zferry_target"));
    LoadMerge merge = new LoadMerge(sql);
    merge.requireSoundKeys(queries(part));
    MergeCounts counts = merge.count(queries(part));
    script.addAll(merge.statements(counts));
    if (!script.isEmpty() && reconciles(part)) {
      script.add(merge.reconcile(counts));
    }
    if (requireNonNull(sql.load().matching()).history()) {
      HistoryTable history = new HistoryTable(client, part.guard().jobs(), sql.load());
      changed.add(history.prepare(part.load().target(), part.load().policies()));
      History versions = new History(sql, history.name().sql(), Instant.now());
      if (!script.isEmpty() || !versions.isLevel(queries(part))) {
        script.addAll(versions.statements());
      }
    }
    return counts.changes();
  }

  private RowChanges overwrite(List<Part> parts, int index, Table table, List<String> script) {
    Part part = parts.get(index);
    List<StagedTable> all = parts.stream().map(each -> each.sql("TRUE")).toList();
    String reach =
        requireNonNull(part.guard().load().matching()).deleteMissing()
            ? Partitioning.everyRow(table, "zferry_target")
            : partitions(part, table, Overwrite.values(all).sql());
    Overwrite overwrite = Overwrite.of(part.sql(reach), all, queries(part));
    RowChanges changes = overwrite.count(queries(part));
    if (changes.changesRows()) {
      script.addAll(List.of(overwrite.delete(), overwrite.insert()));
      if (reconciles(part)) {
        script.add(overwrite.reconcile());
      }
    }
    return changes;
  }

  /** Rows that expire as they arrive cannot be counted. */
  private static boolean reconciles(Part part) {
    return !part.guard().load().options().has(ReadOption.ALLOW_EXPIRED);
  }

  /**
   * BigQuery skips partitions only by constants, so the input's values are written into the SQL.
   */
  private String partitions(Part part, Table table, String values) {
    LoadRequest load = part.guard().load();
    Partitioning arrangement = Partitioning.of(table);
    Optional<ColumnSpec> found =
        load.schema().columns().stream()
            .filter(
                column ->
                    arrangement.partitionBy() != null
                        && column.name().equalsIgnoreCase(arrangement.partitionColumn()))
            .filter(column -> requireNonNull(load.matching()).columns().contains(column.name()))
            .findFirst();
    if (found.isEmpty()) {
      return Partitioning.everyRow(table, "zferry_target");
    }
    String column = "`" + found.get().name() + "`";
    ColumnType type = found.get().type();
    UnaryOperator<String> literal =
        text -> type.isExactNumber() ? text : type.label() + " '" + text + "'";
    String distinct =
        " FROM (SELECT DISTINCT "
            + Overwrite.Values.column(
                requireNonNull(load.matching()).columns().indexOf(found.get().name()))
            + " AS zferry_value FROM "
            + values
            + ")";
    FirstRow range =
        queries(part)
            .apply(
                "SELECT COUNT(zferry_value), CAST(MIN(zferry_value) AS STRING), CAST(MAX(zferry_value) AS STRING)"
                    + distinct);
    String target = "zferry_target." + column;
    if (range.count(0) == 0) {
      return target + " IS NULL";
    }
    if (range.count(0) == 1 || range.count(0) > LISTED_VALUES) {
      return target
          + " BETWEEN "
          + literal.apply(range.text(1).orElseThrow())
          + " AND "
          + literal.apply(range.text(2).orElseThrow());
    }
    String listed =
        queries(part)
            .apply("SELECT STRING_AGG(CAST(zferry_value AS STRING), ',')" + distinct)
            .text(0)
            .orElseThrow();
    return Stream.of(listed.split(","))
        .sorted()
        .map(literal)
        .collect(Collectors.joining(", ", target + " IN (", ")"));
  }

  /**
   * The job's id names the state of the tables and not the run, so of two runs that compared their
   * rows with one state, only one succeeds. Transactions that only insert would not conflict.
   */
  private static void commit(InputGuard guard, List<Table> tables, List<String> statements) {
    List<String> state =
        tables.stream()
            .map(
                table ->
                    table.getCreationTime()
                        + " "
                        + table.getLastModifiedTime()
                        + " "
                        + table.getNumRows())
            .toList();
    String script =
        "BEGIN TRANSACTION;\n" + String.join(";\n", statements) + ";\nCOMMIT TRANSACTION";
    Job job =
        guard
            .jobs()
            .run(
                Jobs.name(new RunKey(Staging.digest(state)), "publish", guard.name()),
                Jobs.sql(script).setLabels(guard.jobLabels()));
    if (!guard.isOwn(job)) {
      throw overtaken(guard);
    }
  }

  private static ZferryException overtaken(InputGuard guard) {
    return ZferryException.service(
        "Another run changed table %s after this one began. Run it again.", guard.name());
  }

  private Function<String, FirstRow> queries(Part part) {
    return sql -> new Queries(client).firstRow(part.guard().jobs(), Jobs.sql(sql));
  }
}
