/** The steps and expectations of IPoIB. {@link dev.weft.session.scenario.ip.IpSteps} lists them. */
package dev.weft.session.scenario.ip;
