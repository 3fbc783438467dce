package io.zferry.decode;

import io.zferry.layout.CodePage;

/**
 * How records are measured against their layout.
 *
 * @param page the dataset's code page, whose space pads a short record
 * @param longest the length of the dataset's longest layout
 * @param fixed whether records are measured against that, and not their own counts and overlay
 * @param allOverlays whether a redefined item with no rule may fail to decode, as those that
 *     redefine it may
 */
public record RecordRules(
    CodePage page, int longest, boolean fixed, boolean ignoreSurplus, boolean allOverlays) {}
