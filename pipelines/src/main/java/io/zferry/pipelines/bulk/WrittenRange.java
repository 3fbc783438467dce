package io.zferry.pipelines.bulk;

import io.zferry.read.RangeResult;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a range left in the scratch folder.
 *
 * @param files the file of each table that got rows, by the table's index
 * @param rejects the file of its rejects, if it has any
 * @param startedMillis when the attempt began, since 1970
 * @param endedMillis when it had decoded the range
 */
public record WrittenRange(
    RangeResult result,
    Map<Integer, String> files,
    @Nullable String rejects,
    long startedMillis,
    long endedMillis)
    implements Serializable {}
