package dev.weft.testing;

/**
 * One made-up fabric as ibdiagnet writes it. Fir's link is 1x, ash has errors, and yew old
 * firmware.
 */
public final class IbdiagnetFiles {
  public static final String DB_CSV =
      """
      # Made up.
      START_NODES
      NodeDesc,NumPorts,NodeType,NodeGUID,PortGUID,DeviceID,VendorID
      "MF0;core:MQM8700/U1",4,2,0xbb000a00,0xbb000a00,54000,713
      "MF0;edge:MQM8700/U1",4,2,0xbb000b00,0xbb000b00,54000,713
      "oak mlx5_0",1,1,0xbb000100,0xbb000100,4123,713
      "ash mlx5_0",1,1,0xbb000200,0xbb000200,4123,713
      "yew mlx5_0",1,1,0xbb000300,0xbb000300,4123,713
      "fir mlx5_0",1,1,0xbb000400,0xbb000400,4123,713
      END_NODES

      START_PORTS
      NodeGuid,PortGuid,PortNum,MKey,GIDPrfx,LID,LinkWidthActv,LinkWidthSup,LinkSpeedActv,MTUCap,PortState,LinkSpeedSup
      0xbb000a00,0xbb000a00,0,0xc0ffee,0xfe80000000000007,1,0,0,0,0,0,0
      0xbb000a00,0xbb000a00,1,0x0,0x0,0,2,19,1028,5,4,1797
      0xbb000a00,0xbb000a00,2,0x0,0x0,0,2,19,1028,5,4,1797
      0xbb000a00,0xbb000a00,3,0x0,0x0,0,2,19,1028,5,4,1797
      0xbb000a00,0xbb000a00,4,0x0,0x0,0,0,19,0,N/A,1,1797
      0xbb000b00,0xbb000b00,0,0xc0ffee,0xfe80000000000007,2,0,0,0,0,0,0
      0xbb000b00,0xbb000b00,1,0x0,0x0,0,2,19,1028,5,4,1797
      0xbb000b00,0xbb000b00,2,0x0,0x0,0,1,19,1028,5,4,1797
      0xbb000b00,0xbb000b00,3,0x0,0x0,0,2,19,1028,5,4,1797
      0xbb000b00,0xbb000b00,4,0x0,0x0,0,0,19,0,N/A,1,1797
      0xbb000100,0xbb000100,1,0xc0ffee,0xfe80000000000007,11,2,19,1024,5,4,1793
      0xbb000200,0xbb000200,1,0xc0ffee,0xfe80000000000007,12,2,19,1024,5,4,1793
      0xbb000300,0xbb000300,1,0xc0ffee,0xfe80000000000007,13,2,19,1024,5,4,1793
      0xbb000400,0xbb000400,1,0xc0ffee,0xfe80000000000007,14,1,19,1024,5,4,1793
      END_PORTS

      START_LINKS
      NodeGuid1,PortNum1,NodeGuid2,PortNum2
      0xbb000a00,1,0xbb000100,1
      0xbb000a00,2,0xbb000200,1
      0xbb000b00,1,0xbb000300,1
      0xbb000b00,2,0xbb000400,1
      0xbb000a00,3,0xbb000b00,3
      END_LINKS

      START_SWITCHES
      NodeGUID,ENP0
      0xbb000a00,1
      0xbb000b00,0
      END_SWITCHES

      START_CABLE_INFO
      NodeGuid,Vendor
      0xbb000a00,"never closed
      END_CABLE_INFO

      START_SM_INFO
      NodeGUID,PortNumber,Sm_Key,SmState,Priority
      0xbb000100,1,0xbadcafe,2,3
      0xbb000a00,0,0xbadcafe,3,14
      END_SM_INFO

      START_PM_INFO
      NodeGUID,PortNumber,SymbolErrorCounter, SymbolErrorCounterExt,PortRcvErrors
      0xbb000200,1,65535,0x11171,-1
      0xbb000a00,2,0,N/A,ERR
      END_PM_INFO

      START_PKEY
      NodeGUID,LocalPortNum,BlockNum,Index,PKey,Membership
      0xbb000a00,0,0,0,0x7fff,1
      0xbb000b00,0,0,0,0x7fff,1
      0xbb000100,1,0,0,0x7fff,1
      0xbb000200,1,0,0,0x7fff,0
      0xbb000300,1,0,0,0x7fff,0
      0xbb000400,1,0,0,0x7fff,1
      0xbb000200,1,0,1,0x42,1
      0xbb000400,1,0,1,0x42,1
      END_PKEY

      START_NODES_INFO
      NodeGUID,FWInfo_PSID,FWInfo_Extended_Major,FWInfo_Extended_Minor,FWInfo_Extended_SubMinor
      0xbb000a00,MT_0000000063,0x1b,2012,1010
      0xbb000b00,MT_0000000063,0x1b,2012,1010
      0xbb000100,MT_0000000223,20,39,2048
      0xbb000200,MT_0000000223,20,39,2048
      0xbb000300,MT_0000000223,20,31,1014
      0xbb000400,MT_0000000223,20,39,2048
      END_NODES_INFO
      """;

  public static final String NET_DUMP =
      """
      # Made up.
      "MF0;core:MQM8700/U1", Mellanox, 0xbb000a00, LID 1
        # : IB# : Sta : PhysSta : MTU : LWA : LSA : FEC mode : Retran : Neighbor Guid : N# : NLID : Neighbor Description
        1/1/1 : 1 : ACT : LINK UP : 5 : 4x : 50 : RS : NO-RTR : 0xbb000100 : 1 : 11 : "oak mlx5_0"
        1/1/2 : 2 : ACT : LINK UP : 5 : 4x : 50 : RS : NO-RTR : 0xbb000200 : B9D0F0/0/0/1 : 12 : "ash mlx5_0"
        1/2/1 : 3 : ACT : LINK UP : 5 : 4x : 50 : RS : NO-RTR : 0xbb000b00 : 1/2/1 : 2 : "MF0;edge:MQM8700/U1"
        1/2/2 : 4 : DOWN : POLL : N/A : N/A : N/A : N/A : N/A : : : :

      "MF0;edge:MQM8700/U1", Mellanox, 0xbb000b00, LID 2
        # : IB# : Sta : PhysSta : MTU : LWA : LSA : FEC mode : Retran : Neighbor Guid : N# : NLID : Neighbor Description
        1/1/1 : 1 : ACT : LINK UP : 5 : 4x : 50 : RS : NO-RTR : 0xbb000300 : 1 : 13 : "yew mlx5_0"
        1/1/2 : 2 : ACT : LINK UP : 5 : 1x : 50 : RS : NO-RTR : 0xbb000400 : 1 : 14 : "fir mlx5_0"
        1/2/1 : 3 : ACT : LINK UP : 5 : 4x : 50 : RS : NO-RTR : 0xbb000a00 : 1/2/1 : 1 : "MF0;core:MQM8700/U1"
        1/2/2 : 4 : DOWN : POLL : N/A : N/A : N/A : N/A : N/A : : : :
      """;

  private IbdiagnetFiles() {}
}
