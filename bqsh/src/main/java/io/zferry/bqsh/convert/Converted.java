package io.zferry.bqsh.convert;

import io.zferry.cloud.storage.Bucket;
import java.util.List;

/**
 * A dataset's files, complete but not yet in their folder.
 *
 * @param rejects where the rejects are, if there are any
 */
public record Converted(
    long recordsRead, long rowsWritten, List<Bucket.Version> files, String rejects) {}
