/**
 * The ring by which events, progress and packets leave a fabric, and its consumers: the {@link
 * dev.weft.session.events.Timeline} for reports, the {@link dev.weft.session.events.Journal} for
 * expectations, and the {@link dev.weft.session.events.PcapFile}. Start at {@link
 * dev.weft.session.events.EventRing}.
 */
package dev.weft.session.events;
