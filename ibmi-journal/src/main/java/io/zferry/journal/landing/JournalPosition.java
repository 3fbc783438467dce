package io.zferry.journal.landing;

import java.io.Serializable;

/**
 * How far a journal has been read. Sequence numbers may start again in any receiver.
 *
 * @param attached when the receiver was attached, which tells it from a later one of its name
 * @param sequence the last number that has been read in it, unsigned
 */
public record JournalPosition(QualifiedName receiver, String attached, long sequence)
    implements Serializable {
  public JournalPosition at(long later) {
    return new JournalPosition(receiver, attached, later);
  }

  @Override
  public String toString() {
    return "entry " + Long.toUnsignedString(sequence) + " of the receiver " + receiver;
  }
}
