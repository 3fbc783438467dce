package io.zferry.journal;

import static io.zferry.journal.FakeIbmI.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.debezium.ibmi.db2.journal.retrieve.rjne0200.EntryHeader;
import io.debezium.ibmi.db2.journal.retrieve.rjne0200.EntryHeaderDecoder;
import io.debezium.ibmi.db2.journal.retrieve.rjne0200.FirstHeader;
import io.debezium.ibmi.db2.journal.retrieve.rjne0200.FirstHeaderDecoder;
import io.zferry.error.ZferryException;
import io.zferry.journal.collect.CollectionScope;
import io.zferry.journal.collect.JournalSystem;
import io.zferry.journal.entry.EntryBuffer;
import io.zferry.journal.entry.JournalEntry;
import io.zferry.journal.landing.Landing;
import io.zferry.journal.landing.LandingCheckpoint;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.layout.CodePage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectorTest {
  @TempDir Path folder;

  private final FakeIbmI system = new FakeIbmI();
  private final FakeIbmI.Table one = system.create("ONE", List.of(), column("N", "INTEGER", 4, 0));
  private final FakeIbmI.Table two = system.create("TWO", List.of(), column("N", "INTEGER", 4, 0));
  private final List<String> notes = new ArrayList<>();

  private Landing landing() {
    return new Landing(folder.toString());
  }

  private LandingCheckpoint collect(
      FakeIbmI from, List<String> tables, List<String> leftOut, String... resnapshot)
      throws IOException {
    return from.collect(
        landing(),
        new CollectionScope("BANK", tables, leftOut, List.of(resnapshot)),
        1024,
        notes::add);
  }

  private LandingCheckpoint collect(String... resnapshot) throws IOException {
    return collect(system, List.of(), List.of(), resnapshot);
  }

  private List<String> landed() throws IOException {
    List<String> entries = new ArrayList<>();
    for (int buffer = 1; buffer <= landing().position().orElseThrow().buffers(); buffer++) {
      landing()
          .entries(buffer, CodePage.IBM037)
          .forEach(
              entry -> entries.add(entry.file() + entry.recordNumber() + "@" + entry.sequence()));
    }
    return entries;
  }

  @Test
  void whatIsLackingComesWithItsCommand() {
    one.journal = null;
    two.bothImages = false;
    system.denied.addAll(List.of("FILE", "JRN"));
    assertThatThrownBy(this::collect)
        .hasMessageContainingAll(
            "STRJRNPF FILE(BANK/ONE) JRN(JRN/QSQJRN) IMAGES(*BOTH)",
            "CHGJRNOBJ OBJ((BANK/TWO *FILE)) ATR(*IMAGES) IMAGES(*BOTH)",
            "GRTOBJAUT OBJ(BANK/TWO) OBJTYPE(*FILE) USER(FERRY) AUT(*OBJOPR *READ *EXECUTE)",
            "GRTOBJAUT OBJ(JRN/QSQJRN) OBJTYPE(*JRN) USER(FERRY) AUT(*OBJOPR *READ *EXECUTE *OBJEXIST)");
    system.denied.clear();
    system.denied.add("JRNRCV");
    assertThatThrownBy(this::collect).hasMessageContaining("OBJ(JRN/*ALL) OBJTYPE(*JRNRCV)");
    system.denied.add("LIB");
    assertThatThrownBy(this::collect)
        .hasMessageEndingWith("OBJ(QSYS/BANK) OBJTYPE(*LIB) USER(FERRY) AUT(*EXECUTE)");
    assertThat(folder.toFile().list()).containsExactly("collector.lock");
  }

  @Test
  void aJournalThatDeletesItsReceiversOrMinimizesItsEntriesIsRefused() throws IOException {
    system.settings = new JournalSystem.JournalAttributes(true, true);
    assertThatThrownBy(this::collect)
        .hasMessageContainingAll(
            "CHGJRN JRN(JRN/QSQJRN) DLTRCV(*NO)",
            "JRNRCV(*GEN) MINENTDTA(*NONE)",
            "--allow-receiver-deletion");
    system.settings = new JournalSystem.JournalAttributes(true, false);
    CollectionScope held = new CollectionScope("bank", List.of(), List.of(), List.of(), true);
    assertThat(system.collect(new Landing(folder.toString()), held, 4096, note -> {}).tables())
        .isNotEmpty();
  }

  @Test
  void theChainIsFollowedAcrossResetsAndEmptyReceivers() throws IOException {
    collect();
    system.insert(one, "1");
    system.changeReceiver(true);
    system.changeReceiver(true);
    system.insert(one, "2");
    collect();
    system.changeReceiver(false);
    system.insert(one, "3");
    system.changeReceiver(true);
    collect();
    collect();
    assertThat(landed()).containsExactly("ONE1@2", "ONE2@2", "ONE3@7");
    assertThat(notes).hasSize(2);
  }

  @Test
  void theBufferGrowsForALargeEntryAndOtherTablesAreNotLanded() throws IOException {
    collect(system, List.of("one"), List.of());
    system.deposit("RPT", two.file, 1, 0, 0, new byte[30_000], new byte[0]);
    system.deposit("RPT", new QualifiedName("PAYROLL", "ONE"), 1, 0, 0, new byte[4], new byte[0]);
    system.insert(one, "1");
    collect(system, List.of("one"), List.of());
    assertThat(landed()).containsExactly("ONE1@4");
    assertThat(system.largestBuffer).isEqualTo(32_768);

    system.deposit("RPT", one.file, 2, 0, 0, new byte[0], new byte[16 << 20]);
    assertThatThrownBy(this::collect).hasMessageContaining("larger than a call can return");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELETED", "FREED", "PARTIAL"})
  void aLostReceiverStopsTheRunUntilItIsRestored(String status) throws IOException {
    collect();
    system.changeReceiver(true);
    system.insert(one, "1");
    system.changeReceiver(true);
    system.insert(one, "2");
    system.statuses.put(2, status);
    assertThatThrownBy(this::collect)
        .hasMessageContainingAll("JRN/RCV8998", "RSTOBJ", "--resnapshot");
    system.statuses.clear();
    collect();
    assertThat(landed()).containsExactly("ONE1@2", "ONE2@2");
  }

  @Test
  void newSnapshotsOfAllTablesGetPastALostReceiver() throws IOException {
    collect();
    system.insert(one, "1");
    system.changeReceiver(true);
    system.statuses.put(1, "DELETED");
    assertThatThrownBy(() -> collect("ONE")).hasMessageContaining("has been deleted");
    assertThat(collect(CollectionScope.ALL).tables())
        .extracting(table -> table.snapshot().rows())
        .containsExactly(1L, 0L);
  }

  @Test
  void anUnknownEntryForAFileBringsASnapshotAndAnOpenDoesNot() throws IOException {
    collect();
    notes.clear();
    system.deposit("FOP", one.file, 0);
    system.deposit("FZZ", two.file, 0);
    collect();
    assertThat(notes).containsExactly("Taking a snapshot of BANK/TWO.");
  }

  @Test
  void aTableIsDroppedOrLeftOutOnlyOnRequest() throws IOException {
    system.create("FILES", List.of(), column("BODY", "BLOB", 100, 0));
    assertThatThrownBy(this::collect).hasMessageContainingAll("BODY is BLOB", "--leave-out FILES");
    two.members = 2;
    assertThatThrownBy(() -> collect(system, List.of(), List.of("files")))
        .hasMessageContaining("several members");
    two.members = 1;
    collect(system, List.of(), List.of("files"));
    assertThatThrownBy(() -> collect(system, List.of("ONE"), List.of()))
        .hasMessageContaining("--leave-out TWO");
    assertThatThrownBy(() -> collect(system, List.of("THREE"), List.of()))
        .hasMessageContaining("no table THREE");
    two.journal = new QualifiedName("JRN", "OTHER");
    assertThatThrownBy(this::collect).hasMessageContaining("JRN/QSQJRN, JRN/OTHER");
    assertThat(collect(system, List.of("ONE"), List.of("TWO")).tables()).hasSize(1);
  }

  @Test
  void debeziumReadsTheSameHeadersFromTheSystemsBuffersAndFromTheLandedOnes() throws IOException {
    BusyIbmI busy = new BusyIbmI(new Random(5));
    collect(busy, List.of(), List.of());
    busy.work(400);
    List<byte[]> buffers = new ArrayList<>();
    buffers.add(Deposit.buffer(busy.entries, 1 << 20));
    buffers.add(Deposit.buffer(busy.entries, 5000));
    for (int buffer = collect(busy, List.of(), List.of()).buffers(); buffer > 0; buffer--) {
      try (InputStream in = landing().open(Landing.bufferName(buffer))) {
        buffers.add(in.readAllBytes());
      }
    }
    EntryHeaderDecoder decoder = new EntryHeaderDecoder();
    Set<String> kinds = new TreeSet<>();
    for (byte[] bytes : buffers) {
      EntryBuffer ours = EntryBuffer.of("buffer", bytes, CodePage.IBM037);
      FirstHeader first = new FirstHeaderDecoder().decode(bytes, null);
      assertThat(ours.entries()).hasSize(first.size());
      assertThat(ours.more()).isEqualTo(first.hasFutureDataAvailable());
      int at = first.offset();
      for (JournalEntry entry : ours.entries()) {
        EntryHeader theirs = decoder.decode(bytes, at);
        assertThat(
                List.<Object>of(
                    entry.sequence(),
                    entry.cycle(),
                    entry.kind(),
                    entry.file(),
                    entry.library(),
                    entry.micros() / 1000))
            .containsExactly(
                theirs.getSequenceNumber().longValue(),
                theirs.getCommitCycle().longValue(),
                theirs.getJournalCode() + theirs.getEntryType(),
                theirs.getFile(),
                theirs.getLibrary(),
                theirs.getTime().toEpochMilli());
        assertThat(entry.image())
            .isEqualTo(
                ByteBuffer.wrap(
                    bytes, at + theirs.getEntrySpecificDataOffset() + 16, entry.image().limit()));
        assertThat(entry.nullIndicators())
            .isEqualTo(
                ByteBuffer.wrap(
                    bytes, at + theirs.getNullValueOffest() + 4, entry.nullIndicators().limit()));
        kinds.add(entry.kind());
        at += theirs.getNextEntryOffset();
      }
    }
    assertThat(kinds)
        .contains("RPX", "RUB", "RUP", "RDL", "RBR", "RUR", "RDR", "CSC", "CCM", "CRB", "CSU");
  }

  @Test
  void aSecondCollectorIsRefusedUntilTheFirstHasEnded() throws IOException {
    collect();
    system.insert(one, "1");
    List<Throwable> refusals = new ArrayList<>();
    system.beforeCall = () -> refusals.add(catchThrowable(this::collect));
    LandingCheckpoint first = collect();
    system.beforeCall = () -> {};

    assertThat(refusals)
        .isNotEmpty()
        .allSatisfy(
            refusal -> assertThat(refusal).hasMessageContaining("Another run is collecting"));
    assertThat(collect()).isEqualTo(first);
  }

  @Test
  void aDamagedBufferGivesItsEntriesOrAMessage() {
    system.insert(one, "1");
    system.insert(one, "2");
    Random random = new Random(3);
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
      byte[] bytes = Deposit.buffer(system.entries, 900);
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        for (JournalEntry entry : EntryBuffer.of("buffer", bytes, CodePage.IBM037).entries()) {
          assertThat(entry.image().limit() + entry.nullIndicators().limit()).isLessThan(900);
        }
      } catch (ZferryException clear) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          OTHER | | | is the landing of the library BANK
          BANK | | THREE | does not name a tracked table
          BANK | ONE TWO | | has no table to track
          BANK/ONE | | | must be a library's system name
          """)
  void aWrongScopeIsRefused(String library, String leftOut, String resnapshot, String cause)
      throws IOException {
    collect();
    system.tables.put("ELSE", new FakeIbmI.Table(new QualifiedName("OTHER", "ELSE"), one.layout));
    assertThatThrownBy(
            () ->
                system.collect(
                    landing(),
                    new CollectionScope(library, List.of(), words(leftOut), words(resnapshot)),
                    1024,
                    notes::add))
        .hasMessageContaining(cause);
  }

  private static List<String> words(String text) {
    return text == null ? List.of() : List.of(text.split(" "));
  }

  @Test
  void changesThatWentElsewhereAreNotSkipped() throws IOException {
    collect();
    system.changeReceiver(true);
    system.linked = false;
    assertThatThrownBy(this::collect).hasMessageContainingAll("no longer attached", "--resnapshot");
    system.linked = true;
    system.attachedAt = "later ";
    assertThatThrownBy(this::collect).hasMessageContaining("replaced by another receiver");
    one.journal = new QualifiedName("JRN", "OTHER");
    two.journal = one.journal;
    assertThatThrownBy(this::collect).hasMessageContaining("now journaled to JRN/OTHER");
  }

  @Test
  void aTableThatIsAlteredDuringEverySnapshotEndsTheRun() {
    system.beforeCall = () -> system.deposit("DCG", one.file, 0);
    assertThatThrownBy(this::collect).hasMessageContaining("during each of its snapshots");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 64})
  void aLandedBufferOfAnotherLengthThanItStatesIsDamaged(int stated) throws IOException {
    landing()
        .land(
            Landing.bufferName(1),
            out -> out.write(ByteBuffer.allocate(65).putInt(stated).array()));
    assertThatThrownBy(() -> landing().entries(1, CodePage.IBM037))
        .isInstanceOf(ZferryException.class)
        .hasMessageContaining(Landing.bufferName(1));
  }
}
