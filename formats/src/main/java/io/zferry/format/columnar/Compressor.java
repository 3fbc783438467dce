package io.zferry.format.columnar;

import io.zferry.text.ByteSink;

/**
 * Compresses the chunks of one stream. Keys and amounts have few repeats to find, so it tries a
 * brief search for them against a full one now and then, and keeps to the brief one while that
 * costs little room.
 */
public final class Compressor {
  private static final int CHUNKS_BETWEEN_TRIALS = 32;
  private static final double TOLERATED_GROWTH = 1.25;

  private final Workspace workspace;
  private int turn;
  private double fullRatio;
  private double briefRatio;

  public Compressor(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Returns the compressed chunk, which is good until the workspace's next one. */
  public ByteSink compress(byte[] from, int start, int length) {
    boolean brief = turn == 1 || turn > 1 && briefRatio <= fullRatio * TOLERATED_GROWTH;
    turn = (turn + 1) % CHUNKS_BETWEEN_TRIALS;
    ByteSink frame = workspace.compress(from, start, length, brief);
    double ratio = (double) frame.size() / length;
    if (brief) {
      briefRatio = ratio;
    } else {
      fullRatio = ratio;
    }
    return frame;
  }
}
