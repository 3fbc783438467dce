package io.zferry.parallel;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads write numbered pieces at once, and puts them out in order. The piece whose turn it
 * is writes straight through. The others hold their bytes, and wait when the memory is spent.
 */
public final class OrderedOutput {
  private static final int CHUNK = 1 << 20;

  private final OutputStream out;
  private final Deque<ByteBuffer> free = new ArrayDeque<>();
  private long unspent;
  private volatile int turn;

  /** Pieces from this one on are given up. */
  private volatile int end = Integer.MAX_VALUE;

  public OrderedOutput(OutputStream out, long memory) {
    this.out = out;
    unspent = memory;
  }

  /** Gives up this piece and all later ones: their next write fails. */
  synchronized void abandonFrom(int piece) {
    end = Math.min(end, piece);
    notifyAll();
  }

  Piece piece(int number) {
    return new Piece(number);
  }

  /** Waits for the piece's turn, or until there is a chunk if one is wanted. */
  private synchronized @Nullable ByteBuffer await(int piece, boolean wantsChunk)
      throws IOException {
    while (turn != piece && piece < end && (!wantsChunk || free.isEmpty() && unspent < CHUNK)) {
      try {
        wait();
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("the run was stopped");
      }
    }
    check(piece);
    if (turn == piece) {
      return null;
    }
    unspent -= free.isEmpty() ? CHUNK : 0;
    return free.isEmpty() ? ByteBuffer.allocate(CHUNK) : free.pop();
  }

  void check(int piece) throws IOException {
    if (piece >= end) {
      throw new InterruptedIOException("an earlier piece failed");
    }
  }

  private synchronized void release(ByteBuffer chunk) {
    free.push(chunk.clear());
    notifyAll();
  }

  private synchronized void passTurn(int piece) {
    turn = piece + 1;
    notifyAll();
  }

  /** One piece's bytes, written by one thread. */
  final class Piece extends OutputStream {
    private final int number;
    private final Deque<ByteBuffer> held = new ArrayDeque<>();

    private Piece(int number) {
      this.number = number;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      check(number);
      int done = 0;
      while (done < length && turn != number) {
        if (held.isEmpty() || !held.getLast().hasRemaining()) {
          Optional.ofNullable(await(number, true)).ifPresent(held::add);
        } else {
          int count = Math.min(length - done, held.getLast().remaining());
          held.getLast().put(bytes, offset + done, count);
          done += count;
        }
      }
      if (turn == number) {
        drain();
        out.write(bytes, offset + done, length - done);
      }
    }

    private void drain() throws IOException {
      for (ByteBuffer chunk = held.poll(); chunk != null; chunk = held.poll()) {
        out.write(chunk.array(), chunk.arrayOffset(), chunk.position());
        release(chunk);
      }
    }

    /** Waits for the piece's turn, and puts out what it holds. */
    void complete() throws IOException {
      await(number, false);
      drain();
    }

    /** Lets the next piece write. */
    void pass() {
      passTurn(number);
    }
  }
}
