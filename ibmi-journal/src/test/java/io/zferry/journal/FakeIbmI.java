package io.zferry.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.cloud.GoogleAccess;
import io.zferry.database.jdbc.BitData;
import io.zferry.journal.collect.CollectionScope;
import io.zferry.journal.collect.Collector;
import io.zferry.journal.collect.JournalMasks;
import io.zferry.journal.collect.JournalSystem;
import io.zferry.journal.landing.FileColumn;
import io.zferry.journal.landing.JournalPosition;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.journal.landing.LandingLock;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.CodePage;
import io.zferry.masking.ColumnMasks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Files and a journal in memory. It refuses the calls that a real system is known to refuse. */
public class FakeIbmI implements JournalSystem {
  public static final String LIBRARY = "BANK";
  public static final QualifiedName JOURNAL = new QualifiedName("JRN", "QSQJRN");

  /** A physical file, with its rows by record number. */
  public static final class Table {
    public final QualifiedName file;
    public final TreeMap<Long, List<String>> rows = new TreeMap<>();
    public TableLayout layout;
    public QualifiedName journal = JOURNAL;
    public boolean bothImages = true;
    public int members = 1;

    Table(QualifiedName file, TableLayout layout) {
      this.file = file;
      this.layout = layout;
    }
  }

  public final Map<String, Table> tables = new TreeMap<>();

  /** Every entry, oldest first, and the number of each one's receiver. */
  public final List<Deposit> entries = new ArrayList<>();

  private final List<Integer> receiverOf = new ArrayList<>();

  /** Receivers by number that are FREED or the like. DELETED ones are not listed. */
  public final Map<Integer, String> statuses = new HashMap<>();

  public final Set<String> denied = new HashSet<>();

  /** Only so many entries have been written, as far as a caller can see. */
  public int visible = Integer.MAX_VALUE;

  /** Runs before each call that reads the journal or a row. */
  public Runnable beforeCall = () -> {};

  public JournalAttributes settings = new JournalAttributes(false, false);

  public ColumnMasks masks = ColumnMasks.NONE;

  public boolean linked = true;
  public String attachedAt = "at ";
  public int largestBuffer;
  private int receiver;
  private long sequence;

  public FakeIbmI() {
    changeReceiver(true);
  }

  public Table create(String name, List<String> key, FileColumn... columns) {
    tables.put(
        name, new Table(new QualifiedName(LIBRARY, name), new TableLayout(List.of(columns), key)));
    return tables.get(name);
  }

  public static FileColumn column(String name, String type, int length, int scale) {
    return new FileColumn(name, type, length, scale, 37, "");
  }

  /** Runs the collector on this system. */
  public LandingCheckpoint collect(
      Landing landing, CollectionScope scope, int bufferBytes, Consumer<String> notes)
      throws IOException {
    try (LandingLock lock = LandingLock.take(landing, GoogleAccess.at(null), notes)) {
      return new Collector(
              this,
              landing,
              lock,
              scope,
              new JournalMasks(masks, BitData.UNSTATED),
              bufferBytes,
              notes)
          .run();
    }
  }

  public long nextSequence() {
    return sequence + 1;
  }

  public void deposit(
      String kind,
      QualifiedName file,
      long recordNumber,
      long cycle,
      int flags,
      byte[] image,
      byte[] indicators) {
    entries.add(new Deposit(++sequence, kind, file, recordNumber, cycle, flags, image, indicators));
    receiverOf.add(receiver);
  }

  public void deposit(String kind, QualifiedName file, long cycle) {
    deposit(kind, file, 0, cycle, 0, new byte[0], new byte[0]);
  }

  public void deposit(String kind, Table table, long recordNumber, long cycle, List<String> row) {
    deposit(
        kind,
        table.file,
        recordNumber,
        cycle,
        0,
        Images.image(table.layout, row),
        Images.indicators(row));
  }

  /** Adds a row outside commitment control. */
  public void insert(Table table, String... row) {
    long recordNumber = table.rows.isEmpty() ? 1 : table.rows.lastKey() + 1;
    table.rows.put(recordNumber, Arrays.asList(row));
    deposit("RPT", table, recordNumber, 0, Arrays.asList(row));
  }

  public final void changeReceiver(boolean reset) {
    receiver++;
    sequence = reset ? 0 : sequence + 3;
    entries.add(new Deposit(++sequence, "JPR", JOURNAL, 0, 0, 0, new byte[0], new byte[0]));
    receiverOf.add(receiver);
  }

  /** Later receivers have earlier names, so only their links give their order. */
  private static QualifiedName receiverName(int number) {
    return new QualifiedName("JRN", "RCV" + (9000 - number));
  }

  /** The index of the entry at a place, or of a receiver's first. */
  public int indexOf(JournalPosition place) {
    return IntStream.range(0, entries.size())
        .filter(i -> receiverName(receiverOf.get(i)).equals(place.receiver()))
        .filter(i -> place.sequence() == 0 || entries.get(i).sequence() == place.sequence())
        .findFirst()
        .orElseThrow();
  }

  @Override
  public String user() {
    return "FERRY";
  }

  @Override
  public CodePage page() {
    return CodePage.IBM037;
  }

  @Override
  public boolean has(Authority authority) {
    return !denied.contains(authority.type());
  }

  @Override
  public List<DataFile> files(String library) {
    return tables.values().stream()
        .filter(table -> table.file.library().equals(library))
        .map(table -> new DataFile(table.file.name(), table.file, table.journal, table.bothImages))
        .toList();
  }

  @Override
  public int members(QualifiedName file) {
    return tables.get(file.name()).members;
  }

  @Override
  public TableLayout describe(QualifiedName file) {
    return tables.get(file.name()).layout;
  }

  @Override
  public JournalAttributes settings(QualifiedName journal) {
    assertThat(denied).doesNotContain("JRN");
    return settings;
  }

  @Override
  public List<Receiver> receivers(QualifiedName journal) {
    assertThat(denied).doesNotContain("JRN");
    beforeCall.run();
    int count = Math.min(visible, entries.size());
    int attached = receiverOf.get(count - 1);
    List<Receiver> receivers = new ArrayList<>();
    for (int number = attached; number > 0; number--) {
      long first = entries.get(receiverOf.indexOf(number)).sequence();
      long last = entries.get(receiverOf.subList(0, count).lastIndexOf(number)).sequence();
      String status = statuses.getOrDefault(number, number == attached ? "ATTACHED" : "ONLINE");
      if (!status.equals("DELETED")) {
        JournalPosition end = new JournalPosition(receiverName(number), attachedAt + number, last);
        receivers.add(
            new Receiver(
                end,
                first,
                status,
                number == attached || !linked ? null : receiverName(number + 1)));
      }
    }
    return receivers;
  }

  @Override
  public Optional<byte[]> retrieve(
      QualifiedName journal, JournalPosition from, long to, int bufferBytes) {
    beforeCall.run();
    assertThat(journal).isEqualTo(JOURNAL);
    assertThat(from.sequence()).as("CPF7054").isPositive().isLessThan(to);
    assertThat(bufferBytes).isLessThan(16_000_000);
    assertThat(statuses).as("CPF9801").doesNotContainKey(receiverOf.get(indexOf(from)));
    largestBuffer = Math.max(largestBuffer, bufferBytes);
    List<Deposit> range =
        entries.subList(indexOf(from), indexOf(from.at(to)) + 1).stream()
            .filter(entry -> entry.kind().matches("[RCFD].."))
            .toList();
    return range.isEmpty() ? Optional.empty() : Optional.of(Deposit.buffer(range, bufferBytes));
  }

  /** Lets other jobs run before a record is read, until its lock is free. */
  protected void await(Table table, long recordNumber) {
    beforeCall.run();
  }

  @Override
  public long snapshot(QualifiedName file, TableLayout layout, OutputStream out)
      throws IOException {
    visible = Integer.MAX_VALUE;
    Table table = tables.get(file.name());
    long count = 0;
    for (long recordNumber = 1; recordNumber <= Math.max(20, table.rows.size()); recordNumber++) {
      await(table, recordNumber);
      List<String> row = table.rows.get(recordNumber);
      if (row != null) {
        out.write(Images.image(layout, row));
        out.write(Images.indicators(row));
        out.write(ByteBuffer.allocate(8).putLong(recordNumber).array());
        count++;
      }
    }
    return count;
  }
}
