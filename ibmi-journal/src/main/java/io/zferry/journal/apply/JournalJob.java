package io.zferry.journal.apply;

import static io.zferry.error.OptionRef.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.format.FileFormat;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.journal.landing.TrackedTable;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.TargetId;
import io.zferry.run.json.StoredJson;
import io.zferry.run.table.Position;
import io.zferry.schema.ColumnNames;
import io.zferry.warehouse.Warehouse;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run from a landing into files of the warehouse's format. */
public record JournalJob(
    Run run,
    Landing landing,
    LandingCheckpoint landed,
    FileFormat format,
    List<TableJob> tables,
    ApplyOptions options,
    long startedMillis)
    implements Serializable {
  /** A new run. Its stats and failure note are kept in the landing. */
  public static Run newRun(Landing landing) {
    return Run.of(TargetId.table("", ""), landing.path("")).adding(true);
  }

  /** Asks the warehouse how far each table has got. One that is up to date gets no job. */
  public static JournalJob plan(Run run, Landing landing, Warehouse warehouse, ApplyOptions options)
      throws IOException {
    LandingCheckpoint landed =
        landing
            .position()
            .orElseThrow(
                () ->
                    ZferryException.setup(
                        "%s holds no journal yet. Collect one with %s and %s.",
                        landing.folder(), option("jdbc"), option("schema")));
    options
        .bitData()
        .requireAmong(
            landed.tables().stream()
                .flatMap(table -> Stream.ofNullable(table.snapshot()))
                .flatMap(snapshot -> snapshot.layout().columns().stream())
                .filter(column -> column.value().kind().isBinary())
                .map(FileColumn::name)
                .toList());
    List<TableJob> jobs = new ArrayList<>();
    Set<String> targets = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Function<TrackedTable, String> naming =
        table -> options.prefix() + ColumnNames.sanitize(table.name());
    Iterator<Optional<Position>> positions =
        warehouse.positions(landed.tables().stream().map(naming).toList()).iterator();
    for (TrackedTable table : landed.tables()) {
      if (table.state() != TrackedTable.State.CURRENT) {
        throw new ZferryException(
            ZferryException.Kind.SERVICE,
            "The snapshot of "
                + table.name()
                + " is not finished. Let the collection finish first.");
      }
      String target = naming.apply(table);
      if (!targets.add(target)) {
        throw ZferryException.setup(
            "Two tables would be named %s. Track %s with a separate landing folder and %s.",
            target, table.name(), option("prefix"));
      }
      Optional<Position> position = positions.next();
      ApplyCheckpoint earlier = position.map(found -> applied(found, target, landed)).orElse(null);
      TableJob job =
          new TableJob(
              table, target, options.byRecordNumber(), earlier, Position.sequenceOf(position));
      job.requireSamePages(options.bitData());
      if (job.replaces() || job.through() < landed.buffers()) {
        jobs.add(job);
      }
    }
    return new JournalJob(
        run, landing, landed, warehouse.format(), jobs, options, System.currentTimeMillis());
  }

  private static ApplyCheckpoint applied(
      Position position, String target, LandingCheckpoint landed) {
    if (!position.text().contains(landed.id())) {
      throw ZferryException.setup(
          "Table %s is fed from another landing, or by sync. Drop it and its change tables, or set %s.",
          target, option("prefix"));
    }
    ApplyCheckpoint applied =
        StoredJson.read(
            ApplyCheckpoint.class, "The position of " + target, position.text().getBytes(UTF_8));
    if (applied.through() > landed.buffers()) {
      throw ZferryException.setup(
          "Table " + target + " is ahead of the landing. Is this an old copy of the landing?");
    }
    return applied;
  }

  /** Each table's index, by the name that entries call it. */
  Map<String, Integer> indexesByFile() {
    return IntStream.range(0, tables.size())
        .boxed()
        .collect(Collectors.toMap(i -> tables.get(i).table().file(), i -> i));
  }

  public String scratch() {
    return run.scratch();
  }

  /** Advice on the columns that have no code page, in the tables that this run makes anew. */
  public List<Message> advice() {
    return tables.stream()
        .filter(TableJob::replaces)
        .flatMap(job -> job.advice(options.bitData()).stream())
        .toList();
  }
}
