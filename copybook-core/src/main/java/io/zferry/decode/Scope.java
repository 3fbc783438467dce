package io.zferry.decode;

import io.zferry.batch.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records of a batch, the occurrences of a table in them, or those that use an overlay. Each is
 * a slot, and becomes a row of the scope's columns.
 */
final class Scope {
  private final List<Anchor> anchors = new ArrayList<>();
  private final Anchor first;
  private final @Nullable Scope outer;
  private Node.Step[] steps = new Node.Step[0];
  private List<Node> nodes = List.of();
  private int[] parents = new int[0];
  private @Nullable DecodeError[] faults = new DecodeError[0];
  private int faultCount;
  private int count;

  Scope(int offset, @Nullable Scope outer) {
    this.outer = outer;
    first = addAnchor(offset);
  }

  Anchor addAnchor(int offset) {
    Anchor anchor = new Anchor(this, offset);
    anchors.add(anchor);
    return anchor;
  }

  Anchor first() {
    return first;
  }

  void addStep(Node.Step step) {
    steps = Arrays.copyOf(steps, steps.length + 1);
    steps[steps.length - 1] = step;
  }

  void setNodes(List<Node> newNodes) {
    nodes = newNodes;
  }

  /** Adds a slot under the outer scope's slot {@code parent}, and returns the base at its end. */
  int enter(RecordCursor walk, int parent, int base) {
    int slot = add(1);
    parents[slot] = parent;
    first.place(walk, slot, base);
    int next = base;
    for (Node.Step step : steps) {
      next = step.place(walk, slot, next);
    }
    return next;
  }

  /** Adds a slot for each of a table's occurrences, and returns the base after the last. */
  int enterEach(RecordCursor walk, int parent, int base, int times, int stride) {
    int end = base + times * stride;
    if (steps.length > 0 || end + first.from() > walk.recordEnd) {
      int next = base;
      for (int i = 0; i < times; i++) {
        next = enter(walk, parent, next) + stride;
      }
      return next;
    }
    int slot = add(times);
    int[] bases = first.bases;
    for (int i = 0; i < times; i++) {
      parents[slot + i] = parent;
      bases[slot + i] = base + i * stride;
    }
    return end;
  }

  /** Makes room for some slots, and returns the first. */
  private int add(int slots) {
    int slot = count;
    count += slots;
    if (count > parents.length) {
      grow();
    }
    return slot;
  }

  private void grow() {
    parents = Arrays.copyOf(parents, 2 * count);
    faults = Arrays.copyOf(faults, 2 * count);
    anchors.forEach(anchor -> anchor.bases = Arrays.copyOf(anchor.bases, 2 * count));
  }

  List<Column> decode(byte[] data) {
    List<Column> columns = new ArrayList<>();
    for (Node node : nodes) {
      node.decode(data, columns);
    }
    return columns;
  }

  int count() {
    return count;
  }

  int parent(int slot) {
    return parents[slot];
  }

  /** Marks a slot as bad. Its first fault is the one that is told. */
  void fault(int slot, DecodeError fault) {
    if (faults[slot] == null) {
      faults[slot] = fault;
      faultCount++;
    }
  }

  @Nullable DecodeError faultAt(int slot) {
    return faults[slot];
  }

  /** The bad slots that lie in good ones all the way up, and so are NULLs in rows. */
  int nulledSlots() {
    int nulled = 0;
    for (int slot = 0; faultCount > 0 && slot < count; slot++) {
      nulled += faults[slot] != null && isInRow(slot) ? 1 : 0;
    }
    return nulled;
  }

  private boolean isInRow(int slot) {
    return outer == null || outer.faults[parents[slot]] == null && outer.isInRow(parents[slot]);
  }

  boolean hasFaults() {
    return faultCount > 0;
  }

  /** Makes each bad slot spoil the slot of {@code outer} that holds it. */
  void passFaultsTo(Scope outer) {
    for (int slot = 0; faultCount > 0 && slot < count; slot++) {
      DecodeError fault = faults[slot];
      if (fault != null) {
        outer.fault(parents[slot], fault);
      }
    }
  }

  void clear() {
    if (faultCount > 0) {
      Arrays.fill(faults, 0, count, null);
    }
    faultCount = 0;
    count = 0;
  }
}
