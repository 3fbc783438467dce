package io.zferry.journal.collect;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.journal.collect.JournalSystem.Receiver;
import io.zferry.journal.entry.EntryBuffer;
import io.zferry.journal.entry.JournalEntry;
import io.zferry.journal.landing.JournalPosition;
import io.zferry.journal.landing.QualifiedName;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads a journal up to where it ended when it was listed. Each call names one receiver, and the
 * next is found by its link, so it does not matter where sequence numbers start again.
 */
final class ReceiverChain {
  /** A program call carries a little under 16 MB. */
  private static final int LARGEST_BUFFER = 15 << 20;

  private static final Set<String> READABLE = Set.of("ATTACHED", "ONLINE", "SAVED");

  private final JournalSystem system;
  private final QualifiedName journal;
  private final Map<QualifiedName, Receiver> receivers = new HashMap<>();
  private int bufferBytes;

  /** The entries after one place, up to and with another. */
  record Stretch(List<JournalEntry> entries, JournalPosition end) {}

  ReceiverChain(JournalSystem system, QualifiedName journal, int bufferBytes) {
    this.system = system;
    this.journal = journal;
    this.bufferBytes = bufferBytes;
    list();
  }

  private void list() {
    receivers.clear();
    system.receivers(journal).forEach(each -> receivers.put(each.last().receiver(), each));
  }

  static Optional<Receiver> attached(Collection<Receiver> receivers) {
    return receivers.stream().filter(each -> each.status().equals("ATTACHED")).findFirst();
  }

  JournalPosition end() {
    return attached(receivers.values())
        .orElseThrow(() -> ZferryException.setup(journal + " has no attached receiver."))
        .last();
  }

  /** What follows a place, or nothing at the journal's end. */
  Optional<Stretch> after(JournalPosition place) {
    Receiver receiver = readable(place.receiver(), place);
    if (!receiver.last().attached().equals(place.attached())) {
      throw lost(
          place.receiver(), "has been replaced by another receiver with the same name", place);
    }
    // A range includes both its ends, and one of a single entry fails. No receiver opens with a
    // row.
    long from = isAfter(receiver.first(), place.sequence()) ? receiver.first() : place.sequence();
    if (isAfter(receiver.last().sequence(), from)) {
      Optional<Stretch> stretch = read(receiver, place, from);
      if (stretch.isPresent()) {
        return stretch;
      }
    }
    QualifiedName next = receiver.next();
    if (next == null && !receiver.status().equals("ATTACHED")) {
      throw lost(place.receiver(), "is the end of a chain that is no longer attached", place);
    }
    if (next != null && !receivers.containsKey(next)) {
      // It may have been attached while the list was made.
      list();
    }
    return Optional.ofNullable(next)
        .map(name -> new Stretch(List.of(), readable(name, place).last().at(0)));
  }

  private Optional<Stretch> read(Receiver receiver, JournalPosition place, long from) {
    while (true) {
      EntryBuffer buffer =
          system
              .retrieve(journal, place.at(from), receiver.last().sequence(), bufferBytes)
              .map(bytes -> EntryBuffer.of("The answer from " + journal, bytes, system.page()))
              .orElse(new EntryBuffer(List.of(), false));
      List<JournalEntry> fresh =
          buffer.entries().stream()
              .filter(entry -> isAfter(entry.sequence(), place.sequence()))
              .toList();
      // The place never passes the last entry seen, since a journal's cache may hold later ones.
      if (!fresh.isEmpty()) {
        return Optional.of(new Stretch(fresh, place.at(fresh.get(fresh.size() - 1).sequence())));
      }
      if (!buffer.more()) {
        return Optional.empty();
      }
      if (bufferBytes >= LARGEST_BUFFER) {
        throw ZferryException.data(
            "The entry after %s is larger than a call can return. To discard the changes so far and continue, use %s.",
            place, option("resnapshot"));
      }
      bufferBytes = Math.min(LARGEST_BUFFER, 2 * bufferBytes);
    }
  }

  private static boolean isAfter(long sequence, long other) {
    return Long.compareUnsigned(sequence, other) > 0;
  }

  private Receiver readable(QualifiedName name, JournalPosition place) {
    Receiver receiver = receivers.get(name);
    if (receiver == null) {
      throw lost(name, "has been deleted, or " + system.user() + " has no authority to it", place);
    }
    if (!READABLE.contains(receiver.status())) {
      throw lost(name, "has the status " + receiver.status(), place);
    }
    return receiver;
  }

  private ZferryException lost(QualifiedName receiver, String problem, JournalPosition place) {
    return ZferryException.data(
        "The receiver %s %s, so the changes after %s cannot be read. Restore it with RSTOBJ OBJ(%s) SAVLIB(%s) OBJTYPE(*JRNRCV), or discard the changes with %s.",
        receiver, problem, place, receiver.name(), receiver.library(), option("resnapshot"));
  }
}
