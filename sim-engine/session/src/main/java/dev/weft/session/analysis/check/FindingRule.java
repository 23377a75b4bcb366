package dev.weft.session.analysis.check;

/** Looks for one kind of fault in what has been read. */
interface FindingRule {
  void run(CheckContext check);
}
