/**
 * One class for each thing that can be asked of a session. Start at {@link
 * dev.weft.session.question.CheckQuestion}.
 */
package dev.weft.session.question;
