package io.zferry.journal.collect;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.journal.collect.JournalSystem.DataFile;
import io.zferry.journal.entry.Effect;
import io.zferry.journal.entry.EntryBuffer;
import io.zferry.journal.entry.JournalEntry;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.journal.landing.LandingLock;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import io.zferry.journal.landing.TrackedTable;
import io.zferry.journal.landing.TrackedTable.State;
import io.zferry.schema.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Lands a journal's new entries, and a snapshot of each table that needs one. It decodes no row.
 */
public final class Collector {
  public static final int BUFFER_BYTES = 4 << 20;

  private static final int MOST_SNAPSHOTS = 4;

  private final JournalSystem system;
  private final Landing landing;
  private final LandingLock lock;
  private final CollectionScope scope;
  private final JournalMasks masks;
  private final int bufferBytes;
  private final Consumer<String> notes;
  private final Map<String, TrackedTable> tables = new LinkedHashMap<>();

  /** The buffer grows where an entry does not fit. {@code notes} hears of each snapshot. */
  public Collector(
      JournalSystem system,
      Landing landing,
      LandingLock lock,
      CollectionScope scope,
      JournalMasks masks,
      int bufferBytes,
      Consumer<String> notes) {
    this.system = system;
    this.landing = landing;
    this.lock = lock;
    this.scope = scope;
    this.masks = masks;
    this.bufferBytes = bufferBytes;
    this.notes = notes;
  }

  /** Returns once the landing holds all that was journaled before the call. */
  public LandingCheckpoint run() throws IOException {
    LandingCheckpoint landed = follow(start(Prerequisites.check(system, scope)));
    for (int round = 0; !tablesIn(State.STALE).isEmpty(); round++) {
      if (round == MOST_SNAPSHOTS) {
        throw new ZferryException(
            ZferryException.Kind.SERVICE,
            tablesIn(State.STALE).get(0).name()
                + " was altered or reorganised during each of its snapshots. Run again later.");
      }
      // What unsettled a table may also have ended its journaling.
      requireJournal(landed, Prerequisites.check(system, scope).journal());
      for (TrackedTable table : tablesIn(State.STALE)) {
        tables.put(table.file(), table.taken(snapshot(table, landed.buffers())));
        landed = save(landed);
      }
      landed = follow(landed);
    }
    return landed;
  }

  private List<TrackedTable> tablesIn(State state) {
    return tables.values().stream().filter(table -> table.state() == state).toList();
  }

  private LandingCheckpoint start(Prerequisites.Found found) throws IOException {
    LandingCheckpoint earlier = landing.position().orElse(null);
    if (earlier != null && !earlier.library().equals(scope.library())) {
      throw ZferryException.setup(
          "%s is the landing of the library %s. Choose another folder.",
          landing.folder(), earlier.library());
    }
    choose(earlier == null ? List.of() : earlier.tables(), found.files());
    masks.check(tables.values(), this::describe);
    if (earlier != null
        && tables.values().stream().anyMatch(table -> table.since() != TrackedTable.UNSTARTED)) {
      requireJournal(earlier, found.journal());
      return save(earlier);
    }
    // No table has a history to go on with.
    tables.replaceAll((file, table) -> table.restarted());
    return save(
        new LandingCheckpoint(
            earlier == null ? UUID.randomUUID().toString() : earlier.id(),
            scope.library(),
            found.journal(),
            system.page(),
            new ReceiverChain(system, found.journal(), bufferBytes).end(),
            earlier == null ? 0 : earlier.buffers(),
            List.of()));
  }

  private void choose(List<TrackedTable> earlier, List<DataFile> files) {
    for (DataFile file : files) {
      tables.put(file.file().name(), TrackedTable.unstarted(file.name(), file.file().name()));
    }
    for (TrackedTable table : earlier) {
      if (tables.containsKey(table.file())) {
        boolean restarts = CollectionScope.names(scope.resnapshot(), table.name(), table.file());
        tables.put(table.file(), restarts ? table.restarted() : table);
      } else if (table.since() != TrackedTable.UNSTARTED
          && !CollectionScope.names(scope.leftOut(), table.name(), table.file())) {
        throw ZferryException.setup(
            "%s was tracked by earlier runs, but it no longer exists or is not in %s. To stop tracking it, add %s.",
            table.name(), option("tables"), option("leave-out", table.name()));
      }
    }
    for (String name : scope.resnapshot()) {
      if (tables.values().stream()
          .noneMatch(table -> CollectionScope.names(List.of(name), table.name(), table.file()))) {
        throw ZferryException.setup(
            "%s does not name a tracked table.", option("resnapshot", name));
      }
    }
  }

  private static void requireJournal(LandingCheckpoint landed, QualifiedName journal) {
    if (!landed.journal().equals(journal)) {
      throw ZferryException.setup(
          "The tables were journaled to %s, but are now journaled to %s. Start again from the new journal with %s.",
          landed.journal(), journal, option("resnapshot"));
    }
  }

  private LandingCheckpoint follow(LandingCheckpoint from) throws IOException {
    ReceiverChain chain = new ReceiverChain(system, from.journal(), bufferBytes);
    LandingCheckpoint landed = from;
    for (Optional<ReceiverChain.Stretch> next = chain.after(landed.place());
        next.isPresent();
        next = chain.after(landed.place())) {
      int number = landed.buffers() + 1;
      List<JournalEntry> kept = sift(next.get().entries(), number);
      if (!kept.isEmpty()) {
        lock.confirm();
        landing.land(Landing.bufferName(number), out -> out.write(EntryBuffer.join(kept)));
      }
      landed = save(landed.at(next.get().end(), kept.isEmpty() ? landed.buffers() : number));
    }
    tablesIn(State.TAKEN).forEach(table -> tables.put(table.file(), table.settled()));
    return save(landed);
  }

  /** A journal may serve other tables too, and their rows must not reach the landing. */
  private List<JournalEntry> sift(List<JournalEntry> entries, int buffer) {
    List<JournalEntry> kept = new ArrayList<>();
    for (JournalEntry entry : entries) {
      Effect effect = entry.effect();
      TrackedTable table =
          entry.library().equals(scope.library()) ? tables.get(entry.file()) : null;
      if (table != null && effect == Effect.RESHAPE) {
        tables.put(table.file(), table.reshapedAt(LandingCheckpoint.order(buffer, kept.size())));
      } else if (table != null && effect == Effect.UNSETTLE) {
        tables.put(table.file(), table.unsettled());
      }
      if (effect.endsCycle() || (table != null && effect != Effect.NONE)) {
        if (table != null) {
          masks.mask(entry, table, this::describe);
        }
        kept.add(entry);
      }
    }
    return kept;
  }

  private TrackedTable.Snapshot snapshot(TrackedTable table, int after) throws IOException {
    QualifiedName file = new QualifiedName(scope.library(), table.file());
    TableLayout layout = masks.applyTo(table, describe(table));
    try {
      layout.imageBytes();
      if (system.members(file) > 1) {
        throw ZferryException.setup("it has several members or partitions");
      }
    } catch (ZferryException unsupported) {
      throw new ZferryException(
          unsupported.kind(),
          Message.of(
              "%s cannot be tracked: %s. Add %s, and copy it with zferry sync.",
              table.name(), unsupported, option("leave-out", table.name())),
          unsupported);
    }
    notes.accept("Taking a snapshot of " + file + ".");
    String name =
        "snapshots/" + ColumnNames.sanitize(table.file()) + "-" + UUID.randomUUID() + ".rows.gz";
    AtomicLong rows = new AtomicLong();
    landing.land(name, out -> rows.set(system.snapshot(file, layout, masks.filter(layout, out))));
    return new TrackedTable.Snapshot(name, after, rows.get(), layout);
  }

  private TableLayout describe(TrackedTable table) {
    return system.describe(new QualifiedName(scope.library(), table.file()));
  }

  private LandingCheckpoint save(LandingCheckpoint landed) throws IOException {
    LandingCheckpoint whole = landed.with(tables.values());
    lock.confirm();
    landing.save(whole);
    return whole;
  }
}
