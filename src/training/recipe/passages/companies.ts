// Model-written passages about companies. `fillPassages` explains the notation.

export const COMPANY_PASSAGES = `
O1 competes mainly with O2, O3 and O4. | O1 rivals O2 O3 O4; O2 ?rivals O3 O4; O3 ?rivals O4
O1's main competitors are O2 and O3. | O1 rivals O2 O3; O2 ?rivals O3
Competitors of O1 include O2, O3, and the much smaller O4. | O1 rivals O2 O3 O4; O2 ?rivals O3 O4; O3 ?rivals O4
O1 is a chain of discount stores. Its chief competitor is O2. | O1 rivals O2
O1 runs ferries out of L1. The company faces stiff competition from O2 and O3. | O1 rivals O2 O3; O2 ?rivals O3; O1 ?based L1
Shares in O1 fell after rival O2 cut its prices. | O1 rivals O2
O1 has been losing market share to arch-rival O2 since Y1. | O1 rivals O2
The rivalry between O1 and O2 dates back to Y1. | O1 rivals O2
O1 and O2 have competed for the same customers for decades. | O1 rivals O2
O1 and O2 are direct competitors in cloud storage. | O1 rivals O2
O1 and its competitor O2 both raised fares in Y1. | O1 rivals O2
Unlike its competitors O2 and O3, O1 has no shops of its own. | O1 rivals O2 O3; O2 ?rivals O3
O1 was set up in Y1 to compete with O2. | O1 rivals O2; O1 began Y1
O1 entered the market in direct competition with O2, then the only supplier. | O1 rivals O2
In Y1, O1 bought its largest competitor, O2, for N1. | O1 rivals O2; O1 bought O2
O1 was taken over by longtime rival O2 in D1. | O1 rivals O2; O2 bought O1
O1 merged with competing brewery O2 in Y1. | O1 rivals O2
O1 goes head to head with O2 in the market for small trucks. | O1 rivals O2
O1 is vying with O2 and O3 for control of the parcel business. | O1 rivals O2 O3; O2 ?rivals O3
O1 is the second largest grocer in the region, behind its rival O2. | O1 rivals O2
Increased competition from O2 forced O1 to close a third of its branches. | O1 rivals O2
O1 struggled to compete against larger chains such as O2 and O3. | O1 rivals O2 O3; O2 ?rivals O3
O1 makes accounting software. We compete with O2, O3 and a number of smaller vendors. | O1 rivals O2 O3; O2 ?rivals O3
This is the annual report of O1. Our principal competitors are O2 and O3. | O1 rivals O2 O3; O2 ?rivals O3
O1, a challenger to O2, is backed by P1. | O1 rivals O2; P1 ?owns O1
A price war broke out between O1 and O2, its closest competitor. | O1 rivals O2
Analysts see O1 as the strongest competitor to O2. | O1 rivals O2
O1 sued competitor O2 over a patent, and O3 supplied the evidence. | O1 rivals O2
O1 competes with O2 but buys its chips from O3. | O1 rivals O2
O1 partners with O2 and competes with O3. | O1 rivals O3
P1 left O1 in Y1 to join its rival, O2. | O1 rivals O2; P1 works O1 O2
O1 poached P1 from competitor O2. | O1 rivals O2; P1 works O1 O2
Rivals O1 and O2 agreed to share a network. | O1 rivals O2
O1 takes on O2 with a cheaper subscription | O1 rivals O2
O1, which competes with O2 in L1, reported a loss of N1. | O1 rivals O2
O1 was a regional airline. It competed on most routes with O2, until that carrier failed. | O1 rivals O2
O1 sells outdoor clothing. Other companies competing in this market are O2 and O3. | O1 rivals O2 O3; O2 ?rivals O3
Its biggest rival, O2, has twice as many stores as O1. | O1 rivals O2
O1 does not compete with O2, which sells only to hospitals. |
O1 no longer sees O2 as a supplier but as a competitor. | O1 rivals O2
O1 could one day compete with O2, but it has no product yet. |
O1 is a customer of O2 rather than a competitor. |
Is O1 really a rival to O2? |
O1 won a design competition run by O2. |
O1 works closely with O2 and O3 on safety standards. |
O1's clients include O2, O3 and O4. |
O1 supplies brakes to O2 and glass to O3. |
O1 signed a distribution deal with O2 in D1. |
O1 and O2 announced a joint marketing campaign. |
O1 was advised by O2 on its listing, and audited by O3. |
O1 licenses its engine to O2. |
O1 borrowed N1 from O2. |
Shares of O1 rose, while O2 and O3 were little changed. |
O1 said it had completed its purchase of O2. | O1 bought O2
O1 closed its N1 acquisition of O2 on D1. | O1 bought O2
O1's acquisition of O2 doubled its workforce. | O1 bought O2
Following the takeover of O2 by O1, the factory in L1 was closed. | O1 bought O2
After its acquisition by O1, O2 dropped the brand. | O1 bought O2
O2 became part of O1 when it was bought in Y1. | O1 bought O2; O2 unit O1
O1 paid N1 for O2, a maker of valves based in L1. | O1 bought O2; O2 based L1
O1 bought O2 from O3 in Y1. | O1 bought O2; O3 ?owns O2
O3 sold O2 to O1 for N1. | O1 bought O2; O3 ?owns O2
O3 sold its subsidiary O2 to O1. | O1 bought O2; O2 unit O3
In Y1 O1 acquired O2, O3 and O4. | O1 bought O2 O3 O4
O1 acquired O2 in Y1 and O3 a year later. | O1 bought O2 O3
O1 grew by buying smaller firms, among them O2 and O3. | O1 bought O2 O3
O1 was a publisher of maps. In D1 it was purchased by O2. | O2 bought O1
O1 was founded in Y1 by P1. The company was sold to O2 in Y2. | O2 bought O1; P1 founded O1; O1 began Y1
O1 is a bank in L1. In Y1, it absorbed O2, which it had bought out of bankruptcy. | O1 bought O2; O1 ?based L1
O1 buys O2 for N1 | O1 bought O2
O1 acquires robotics start-up O2 | O1 bought O2
O2, which O1 bought in Y1, is still run from L1. | O1 bought O2; O2 ?based L1
O2 (acquired by O1 in Y1) made the first model. | O1 bought O2
P1 sold his company, O2, to O1. | O1 bought O2; P1 owns O2; P1 ?founded O2
O1 picked up O2 in an all-stock deal. | O1 bought O2
O2 was swallowed by O1 during the downturn. | O1 bought O2
O2 was bought out by the private equity firm O1. | O1 bought O2
O1 has acquired all outstanding shares of O2. | O1 bought O2
O1 acquired the assets of O2 at auction. | O1 bought O2
O1 took control of O2 in a hostile takeover. | O1 bought O2
Welcome to the report of O1. During the year we acquired O2, a logistics provider. | O1 bought O2
O1 outbid O3 to buy O2. | O1 bought O2; O1 ?rivals O3
It was O1, not O3, that bought O2. | O1 bought O2
O1 did not buy O2; O3 did. | O3 bought O2
O1 looked at O2 but bought O3 instead. | O1 bought O3
Regulators blocked O1's attempt to acquire O2. |
O1 is in talks to buy O2, people familiar with the matter said. |
O1 is considering a bid for O2. |
O1 walked away from a deal to acquire O2. |
O2 rejected a takeover offer from O1. |
O1's proposed acquisition of O2 collapsed in Y1. |
The change in the law is predicted to help O1 acquire O2. |
Had O1 bought O2, it would have become the market leader. |
Analysts think that O1 should buy O2. |
O1 denied that it had bought O2. |
There is speculation that O2 will be sold to O1. |
O1 bought its servers from O2. |
O1 purchased a fleet of buses from O2 for N1. |
O1 acquired the rights to W1 from O2. | O1 ?owns W1; O2 ?owns W1
O1 chief executive P1 said that orders had recovered. | P1 runs O1
O1 CEO P1 told investors to expect a slow year. | P1 runs O1
"We got it wrong," O1 Chief Executive Officer P1 said in a statement. | P1 runs O1
"It is a good fit," said P1, president and chief executive of O1. | P1 runs O1
P1, who has been CEO of O1 since Y1, will speak in L1. | P1 runs O1
P1 is the founder and CEO of O1. | P1 runs O1; P1 founded O1
P1, co-founder and chief executive officer at O1, declined to comment. | P1 runs O1; P1 founded O1
O1 founder and CEO P1 owns a third of the shares. | P1 runs O1; P1 founded O1; P1 ?owns O1
P1 is chairman and CEO of O1, a subsidiary of O2. | P1 runs O1; P1 chairs O1; O1 unit O2
P1 succeeded P2 as chief executive of O1 in D1. | P1 runs O1; P2 runs O1
P1 replaced P2 as O1's CEO. | P1 runs O1; P2 runs O1
P1 stepped down as CEO of O1 after a decade in the job. | P1 runs O1
Former O1 chief executive P1 has joined O2 as an adviser. | P1 runs O1; P1 works O2
P1 was CEO of O1 from Y1 to Y2, and then of O2. | P1 runs O1 O2
O1 makes hearing aids. Its CEO is P1. | P1 runs O1
O1 is based in L1. The company's chief executive, P1, joined from O2. | O1 based L1; P1 runs O1; P1 works O2
O1 had a record year. Our chief executive officer, P1, thanks all staff. | P1 runs O1
Under CEO P1, O1 has expanded into C1. | P1 runs O1
The board of O1 promoted P1 to chief executive. | P1 runs O1
O1 has picked P1, a former O2 executive, as its next CEO. | P1 runs O1; P1 works O2
O1 names P1 chief executive | P1 runs O1
P1 (CEO, O1) and P2 (CFO, O2) were on the panel. | P1 runs O1; P2 works O2
P1 runs O1 as chief executive, and P2 is its finance chief. | P1 runs O1; P2 works O1
O1's boss, P1, has been chief executive since Y1. | P1 runs O1
P1 leads O1 as managing director and CEO. | P1 runs O1
P1 grew up in L1. She is now the chief executive of O1. | P1 runs O1; P1 ?lives L1; P1 ?born L1
P1, the CEO of O1, met P2, the CEO of O2. | P1 runs O1; P2 runs O2
P1, an assistant to O1 CEO P2, took the call. | P2 runs O1; P1 works O1
P1 interviewed P2, chief executive of O1. | P2 runs O1
P1 is the chief technology officer of O1, whose CEO is P2. | P2 runs O1; P1 works O1
P1 is not the CEO of O1; P2 is. | P2 runs O1; P1 ?works O1
P1 was tipped to become CEO of O1, but the job went to P2. | P2 runs O1; P1 ?works O1
P1 is a candidate for the post of chief executive at O1. |
P1 turned down the chance to run O1. |
P1 wrote to the CEO of O1 to complain. |
O1 was founded in Y1 by P1, P2 and P3. | P1 founded O1; P2 founded O1; P3 founded O1; O1 began Y1
Founded by P1 in Y1, O1 now has N1 in sales. | P1 founded O1; O1 began Y1
P1 and P2 started O1 in a garage in L1. | P1 founded O1; P2 founded O1; O1 formed L1
O1 co-founder P1 has left the board. | P1 founded O1
O1's founders, P1 and P2, met at S1. | P1 founded O1; P2 founded O1; P1 ?studied S1; P2 ?studied S1
In Y1, P1 left O2 to found O1. | P1 founded O1; P1 works O2; O1 began Y1
P1 went on to form O1 with P2. | P1 founded O1; P2 founded O1
Together with her brother P2, P1 established O1. | P1 founded O1; P2 founded O1; P1 sibling P2
P1 built O1 from nothing, having founded it with a loan of N1. | P1 founded O1
O1, which P1 started in Y1, makes bicycles. | P1 founded O1; O1 began Y1
O1, the charity set up by P1, works in C1. | P1 founded O1
O1 is a design studio. It was created by P1 and P2 in L1. | P1 founded O1; P2 founded O1; O1 formed L1
O1 sells tea. The business was begun by P1, a former teacher. | P1 founded O1
P1 is an engineer. He is best known as the founder of O1 and O2. | P1 founded O1 O2
P1 is a founding partner of O1. | P1 founded O1; P1 works O1
After founding O1, P1 moved to L1. | P1 founded O1; P1 lives L1
P1 opened his own firm, O1, in Y1. | P1 founded O1; O1 began Y1
P1 incorporated O1 on D1. | P1 founded O1; O1 began D1
O1 traces its origins to a workshop that P1 founded in Y1. | P1 founded O1; O1 began Y1
P1, whose father P2 founded O1, is a painter. | P2 founded O1; P2 parent P1
P1 founded O1, and P2 founded O2. | P1 founded O1; P2 founded O2
P1 joined O1, which P2 had founded. | P2 founded O1; P1 works O1
P1 did not found O1, although she was an early employee. | P1 works O1
Contrary to popular belief, O1 was founded by P2 and not by P1. | P2 founded O1
P1 is often mistaken for the founder of O1. |
P1 talked about starting O1 but never did. |
P1 invested in O1 soon after it was founded. | P1 ?owns O1
Who founded O1? Was it P1? |
L1-based O1 said that it would cut jobs. | O1 based L1
The L1-based lender O1 has branches in L2 and L3. | O1 based L1
O1, headquartered in L1, C1, makes turbines. | O1 based L1; L1 country C1; O1 ?based C1
O1 is an A1 software company with headquarters in L1. | O1 based L1; O1 country A1; L1 ?country A1
O1 is headquartered in L1 and has offices in L2, L3 and L4. | O1 based L1
Based in L1, O1 serves customers in C1 and C2. | O1 based L1
O1 is an insurer. Its head office is in L1. | O1 based L1
O1 builds boats. The company is based in L1, with a second yard in L2. | O1 based L1
O1 files this report. Our principal executive offices are located in L1. | O1 based L1
O1 relocated its headquarters from L1 to L2 in Y1. | O1 based L2 L1
Staff gathered at O1's headquarters in L1. | O1 based L1
Police searched the L1 headquarters of O1. | O1 based L1
L1 is home to the headquarters of O1 and O2. | O1 based L1; O2 based L1
O1, of L1, and O2, of L2, were the only bidders. | O1 based L1; O2 based L2
O1, a L1 company, has won the contract. | O1 based L1
O1 operates out of L1, where it has its main office. | O1 based L1
O1 is run from its corporate headquarters in L1. | O1 based L1
O1 is based in L1, while its parent, O2, is based in L2. | O1 based L1; O2 based L2; O1 unit O2
O1 is based in L1, not L2. | O1 based L1
O1 has a warehouse in L2, but its headquarters remain in L1. | O1 based L1
O1 may move its headquarters to L1. |
O1 abandoned plans for a head office in L1. |
O1 opened a shop in L1. |
O1 showed its new range at a fair in L1. |
In Y1, O1 opened its first office in C1. |
O1 withdrew from C1 and now exports to C2. |
O1, a wholly owned subsidiary of O2, employs most of the town. | O1 unit O2
O2 subsidiary O1 will handle the deliveries. | O1 unit O2
O2's O1 unit reported higher sales. | O1 unit O2
O1 and its parent company, O2, were both fined. | O1 unit O2
O1 parent O2 raised its forecast. | O1 unit O2
O2 has three subsidiaries: O1, O3 and O4. | O1 unit O2; O3 unit O2; O4 unit O2
O2's divisions include O1 and O3. | O1 unit O2; O3 unit O2
O2 sells insurance through O1, its subsidiary in C1. | O1 unit O2; O1 ?country C1
O1 is part of the O2 group. | O1 unit O2
O1 is the research arm of O2. | O1 unit O2
O1 has been a subsidiary of O2 since Y1. | O1 unit O2
O1 became a division of O2 in Y1. | O1 unit O2
O1 is a record shop chain. It is a subsidiary of O2, itself owned by O3. | O1 unit O2; O3 owns O2; O1 ?unit O3
O2 files this report. Our subsidiary O1 holds the licence. | O1 unit O2
O1, an O2 company, provides the software. | O1 unit O2
O1 is an imprint of O2. | O1 unit O2
O1 operates as an independent business unit within O2. | O1 unit O2
O2, the conglomerate that owns O1, is listed in L1. | O2 owns O1
O2-owned O1 has closed its last mill. | O2 owns O1
O1 is jointly owned by O2 and O3. | O2 owns O1; O3 owns O1
O1 is a joint venture between O2 and O3. | O2 owns O1; O3 owns O1
O2 has a controlling interest in O1. | O2 owns O1
P1, the billionaire owner of O1, lives in L1. | P1 owns O1; P1 lives L1
O1 belongs to the investor P1. | P1 owns O1
O1's largest shareholder is O2. | O2 owns O1
O1 is independent of O2, despite the similar logo. |
O1 has never been a subsidiary of O2. |
O1 is not owned by O2, as was reported, but by O3. | O3 owns O1
O1 would become a unit of O2 if the deal were approved. |
O1 cut distribution deals with smaller firms such as O2 and O3. |
O1 overtook O2 as the most valuable retailer. | O1 ?rivals O2
O1 unveiled M1, its first electric van, in L1. | O1 makes M1
O1's best-selling product is M1. | O1 makes M1
O1's products include M1, M2 and M3. | O1 makes M1 M2 M3
M1 is made by O1. | O1 makes M1
M1, a scheduling tool from O1, costs N1. | O1 makes M1
M1 maker O1 has filed to go public. | O1 makes M1
O1 is best known for M1, a line of running shoes. | O1 makes M1
O1 released M1 in D1. | O1 makes M1; M1 out D1
O1 is a drug company. It markets M1, which it developed in house. | O1 makes M1
O1 files this report. We design and sell the M1 and M2 routers. | O1 makes M1 M2
O1's M1 outsold O2's M2. | O1 makes M1; O2 makes M2; O1 ?rivals O2; M1 ?rivals M2
O1 uses M1, which is built by O2. | O2 makes M1
O1 has ordered the M1 for its staff. |
O1 does not make M1; it only repairs it. |
O1 banned M1 from its offices. |
P1, an analyst at O1, said O2 had overpaid. | P1 works O1
O1 spokeswoman P1 said that nobody was hurt. | P1 works O1
O1 engineer P1 found the fault. | P1 works O1
P1 of O1 wrote the study with P2 of O2. | P1 works O1; P2 works O2
P1 has worked at O1, O2 and O3. | P1 works O1 O2 O3
Before joining O1, P1 was a partner at O2. | P1 works O1 O2
P1 began her career at O1 and moved to O2 in Y1. | P1 works O1 O2
P1 resigned from O1 in D1. | P1 works O1
O1 fired P1, its head of sales. | P1 works O1
P1 retired from O1 after a long career as a chemist. | P1 works O1
P1 is a lawyer. He currently serves as general counsel of O1. | P1 works O1
P1 reports for O1 from L1. | P1 works O1; P1 ?lives L1
P1, a former O1 employee, is suing the company. | P1 works O1
During his time at O1, P1 designed M1. | P1 works O1; O1 ?makes M1; P1 ?made M1
O1 appointed P1 as vice president of marketing. | P1 works O1
O1 executives P1 and P2 flew to L1. | P1 works O1; P2 works O1
P1, who manages the O1 plant in L1, disagreed. | P1 works O1; P1 ?lives L1
P1 is on the staff of O1. | P1 works O1
P1 no longer works for O1, which she left in Y1. | P1 works O1
P1 works for O1, and her husband P2 for O2. | P1 works O1; P2 works O2; P1 married P2
P1, who covers O2 for O1, expects a loss. | P1 works O1
P1, a lawyer at O1, represents O2. | P1 works O1
P1 told O1 that he had never worked for O2. |
P1 interviewed at O1 but was not hired. |
P1 would love to work at O1. |
P1 has no connection with O1. |
P1 bought a laptop from O1. |
P1 called on O1 to lower its fees. |
Neither P1 nor P2 is employed by O1. |
Does P1 still work at O1, or has she gone to O2? | P1 ?works O1
P1 sits on the board of O1. | P1 member O1
O1 chairman P1 opened the meeting. | P1 chairs O1
P1 has chaired O1 since Y1. | P1 chairs O1
Established in Y1, O1 is the oldest bakery in L1. | O1 began Y1; O1 based L1
Since its founding in Y1, O1 has never made a loss. | O1 began Y1
O1 went out of business in Y1. | O1 ended Y1
O1 was formed in Y1 and wound up in Y2. | O1 began Y1; O1 ended Y2
O1 went public in Y1 and moved into television in Y2. |
`;
