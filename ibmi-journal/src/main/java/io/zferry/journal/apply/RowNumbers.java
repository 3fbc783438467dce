package io.zferry.journal.apply;

import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** A set of rows' numbers. They lie close together, so each takes about a bit. */
final class RowNumbers implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int PAGE_BITS = 12;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final Map<Long, BitSet> pages = new HashMap<>();

  /** Returns whether it is new. */
  boolean add(long number) {
    BitSet page = pages.computeIfAbsent(number >> PAGE_BITS, unused -> new BitSet());
    boolean isNew = !page.get((int) number & IN_PAGE);
    page.set((int) number & IN_PAGE);
    return isNew;
  }

  boolean contains(long number) {
    BitSet page = pages.get(number >> PAGE_BITS);
    return page != null && page.get((int) number & IN_PAGE);
  }
}
