package io.zferry.framing;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Reads so many records ahead that it knows each of several trailers when it gives it. */
final class TrailerFramer extends ForwardingFramer {
  private final int trailers;
  private final Deque<Ahead> ahead = new ArrayDeque<>();
  private Ahead current = new Ahead();

  /** The boundary after the last record that was read ahead, once no more can be. */
  private @Nullable Boundary end;

  /** What stopped the reading there. It is thrown when its turn comes. */
  private @Nullable FramingException fault;

  /** A copy of a record. */
  private static final class Ahead {
    byte[] bytes = new byte[0];
    int length;
    long offset;
    Boundary before = Boundary.START;
  }

  TrailerFramer(Framer inner, int trailers) {
    super(inner);
    this.trailers = trailers;
  }

  @Override
  public boolean next() throws IOException {
    for (Ahead free = current; end == null && ahead.size() <= trailers; ) {
      readAhead(free);
      free = ahead.size() <= trailers ? new Ahead() : free;
    }
    if (ahead.isEmpty()) {
      if (fault != null) {
        throw fault;
      }
      return false;
    }
    current = ahead.remove();
    data = current.bytes;
    length = current.length;
    offset = current.offset;
    return true;
  }

  private void readAhead(Ahead into) throws IOException {
    into.before = inner.boundary();
    try {
      if (inner.next()) {
        into.bytes = withRoom(into.bytes, inner.length);
        System.arraycopy(inner.data, inner.start, into.bytes, 0, inner.length);
        into.length = inner.length;
        into.offset = inner.offset;
        ahead.add(into);
        return;
      }
    } catch (FramingException broken) {
      fault = broken;
    }
    end = into.before;
  }

  /** Before a fault, the last records may well be trailers, and must not be told as rejects. */
  @Override
  public boolean isLast() {
    return ahead.size() < trailers;
  }

  @Override
  public boolean isRepeated() {
    Ahead next = ahead.peek();
    return next != null && Arrays.equals(data, 0, length, next.bytes, 0, next.length);
  }

  @Override
  public Boundary boundary() {
    return !ahead.isEmpty() ? ahead.element().before : end != null ? end : inner.boundary();
  }

  @Override
  public long unit() {
    return boundary().unit();
  }
}
