package io.zferry.journal.collect;

import io.zferry.journal.landing.JournalPosition;
import io.zferry.journal.landing.QualifiedName;
import io.zferry.journal.landing.TableLayout;
import io.zferry.layout.CodePage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that the collector asks of an IBM i. Every failure is a {@code ZferryException}. */
public interface JournalSystem {
  /**
   * A physical file.
   *
   * @param name its SQL name
   * @param journal null where it is not journaled
   */
  record DataFile(
      String name, QualifiedName file, @Nullable QualifiedName journal, boolean bothImages) {}

  /**
   * A journal receiver.
   *
   * @param last where it ends at present
   * @param status ATTACHED, ONLINE, SAVED, FREED, PARTIAL or EMPTY
   */
  record Receiver(JournalPosition last, long first, String status, @Nullable QualifiedName next) {}

  /**
   * An authority to an object.
   *
   * @param type the object's type, such as JRN
   */
  record Authority(QualifiedName object, String type, List<String> rights) {}

  /**
   * The attributes of a journal that can cost changes.
   *
   * @param deletesReceivers DLTRCV(*YES)
   * @param minimizesEntries MINENTDTA(*FILE) or MINENTDTA(*FLDBDY)
   */
  record JournalAttributes(boolean deletesReceivers, boolean minimizesEntries) {}

  String user();

  /** The code page of the names in journal entries. */
  CodePage page();

  boolean has(Authority authority);

  List<DataFile> files(String library);

  int members(QualifiedName file);

  TableLayout describe(QualifiedName file);

  JournalAttributes settings(QualifiedName journal);

  /** The receivers that still exist, in any order. */
  List<Receiver> receivers(QualifiedName journal);

  /**
   * A buffer in the format RJNE0200, with the entries of the codes R, C, F and D in one receiver.
   *
   * @param from the first entry, which lies before {@code to}
   * @return nothing where the range has no such entry
   */
  Optional<byte[]> retrieve(QualifiedName journal, JournalPosition from, long to, int bufferBytes);

  /**
   * Writes every row as {@link TableLayout#rowBytes} has it, and returns their number. It waits for
   * a row that is not committed. Other jobs may go on changing the file.
   */
  long snapshot(QualifiedName file, TableLayout layout, OutputStream out) throws IOException;
}
