package io.zferry.journal.apply;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far a warehouse table has got. It is stored with the table's rows.
 *
 * @param landing the landing's id
 * @param snapshot the file that the rows started from
 * @param resume the buffer in which the oldest open commit cycle starts, or else the next one
 * @param through the last buffer that was read
 * @param pages the code page of each binary column that is read as text. Version 0.1.0 had none
 */
record ApplyCheckpoint(
    String landing,
    String snapshot,
    boolean byRecordNumber,
    int resume,
    int through,
    @Nullable Map<String, String> pages)
    implements Serializable {}
