// Model-written passages about people, places and works. `fillPassages` explains the notation.

export const PEOPLE_PASSAGES = `
Born in L1, P1 moved to L2 as a child. | P1 born L1; P1 lives L2
P1 was born on D1 in L1, C1. | P1 born L1; P1 birthday D1; L1 country C1; P1 ?citizen C1; P1 ?born C1
P1, who was born in L1, now lives in L2. | P1 born L1; P1 lives L2
L1-born P1 has won the prize twice. | P1 born L1
L1 is the birthplace of P1. | P1 born L1
P1 is a sculptor. She was born in L1 and trained in L2. | P1 born L1; P1 ?lives L2
P1 was born in L1, and his wife, P2, in L2. | P1 born L1; P2 born L2; P1 married P2
P1 was born not in L1 but in L2. | P1 born L2
P1's mother was born in L1. |
Some say that P1 was born in L1, but there is no record of it. |
P1 (Y1–Y2) was an A1 chemist. | P1 birthday Y1; P1 deathday Y2; P1 citizen A1
P1 died at home in L1 on D1. | P1 died L1; P1 deathday D1; P1 ?lives L1
P1 was killed in a crash near L1 in Y1. | P1 died L1; P1 deathday Y1
P1 died in L1 and is buried in L2. | P1 died L1
P1 nearly died in L1 in Y1. |
P1 spoke at the funeral of P2, who died in L1. | P2 died L1
P1 has lived in L1 since Y1. | P1 lives L1
P1, of L1, was among the winners. | P1 lives L1
L1 resident P1 saw the fire start. | P1 lives L1
P1 makes her home in L1 with her husband, P2. | P1 lives L1; P2 lives L1; P1 married P2
P1 has never lived in L1. |
P1 is thinking of moving to L1. |
P1 changed planes in L1 on the way to L2. |
P1 earned a master's degree in physics at S1. | P1 studied S1
P1 received his doctorate from S1 in Y1 and then taught at S2. | P1 studied S1; P1 works S2
After graduating from S1, P1 joined O1. | P1 studied S1; P1 works O1
An alumna of S1, P1 now heads research at O1. | P1 studied S1; P1 works O1
P1 read history at S1 and law at S2. | P1 studied S1 S2
P1 enrolled at S1 in Y1. | P1 studied S1
P1 dropped out of S1 to start O1. | P1 studied S1; P1 founded O1
P1 is an economist. He has an MBA from S1. | P1 studied S1
P1 and P2 were classmates at S1. | P1 studied S1; P2 studied S1
S1 graduate P1 designed the bridge. | P1 studied S1
P1 completed her training at S1 under P2. | P1 studied S1; P2 ?works S1
P1 went to S1, while her sister P2 chose S2. | P1 studied S1; P2 studied S2; P1 sibling P2
P1 was offered a place at S1 but went to S2. | P1 studied S2
P1 never attended S1. |
P1 hopes to study medicine at S1. |
P1 gave the commencement address at S1. |
P1 received an honorary degree from S1. |
P1's son studies at S1. |
S1 professor P1 led the trial. | P1 works S1
P1 joined the faculty of S1 in Y1. | P1 works S1
P1, a biologist at S1, was not involved in the study. | P1 works S1
P1 and P2 married in L1 in Y1. | P1 married P2
P1 and his wife, P2, have a daughter, P3. | P1 married P2; P1 parent P3; P2 parent P3
P1's husband, P2, is a surgeon. | P1 married P2
P1 is a novelist. In Y1 she married P2, an architect. | P1 married P2
P1 divorced P2 in Y1 and married P3. | P1 married P2 P3
P1, the widow of P2, unveiled the statue. | P1 married P2
P1's marriage to P2 lasted until Y1. | P1 married P2
P1 and P2 are husband and wife. | P1 married P2
P1 married P2, the daughter of P3. | P1 married P2; P3 parent P2
P1 and P2 never married. |
P1 proposed to P2, who said no. |
P1 dated P2 for a year. |
P1 was best man when P2 married P3. | P2 married P3
P1 plays the wife of P2 in the film. |
Are P1 and P2 married? |
P1 was born to P2 and P3. | P2 parent P1; P3 parent P1; P2 ?married P3
P1's father, P2, ran a pharmacy. | P2 parent P1
P1 has two sons, P2 and P3. | P1 parent P2 P3; P2 sibling P3
P1 is a judge. Her parents were P2 and P3. | P2 parent P1; P3 parent P1; P2 ?married P3
P1 handed the firm to his daughter P2. | P1 parent P2
P1, the eldest child of P2, inherited the farm. | P2 parent P1
P1 is the nephew of P2. |
P1 is a grandson of P2. |
P1 is not related to P2. |
P1 was like a father to P2. |
The brothers P1 and P2 grew up on a farm. | P1 sibling P2
P1's older sister, P2, is a pilot. | P1 sibling P2
P1 and his cousin P2 shared a flat. |
P1 is an A1 journalist who reports from C2. | P1 citizen A1
The A1 architect P1 built a museum in C2. | P1 citizen A1
P1 became a citizen of C1 in Y1. | P1 citizen C1
P1, an A1 national, was arrested in C2. | P1 citizen A1
P1 met the A1 ambassador, P2. | P2 citizen A1
P1 visited C1 in Y1 and praised its people. |
P1 called for sanctions against C1. |
P1 paid tribute to the A1 soldiers who had died. |
P1 has written three books about C1. |
P1 toured C1, C2 and C3. |
P1 collects A1 pottery and loves A2 food. |
P1 voted against the trade agreement with C1. |
P1 accused the A1 government of spying. |
P1 was refused A1 citizenship. |
W1 sold well in C1 and C2. |
O1 was fined by A1 regulators. |
O1 said that A1 demand had weakened. |
O1 built a power station in C1. O2 later supplied the cables. |
L1 is a small town in C1. | L1 country C1
The talks were held in L1, C1, and resumed in L2, C2. | L1 country C1; L2 country C2
The A1 city of L1 is twinned with L2 in C2. | L1 country A1; L2 country C2; L1 twinned L2
L1, the capital of C1, was hit by floods. | L1 country C1; C1 capital L1
The village of L1 lies in the province of L2. | L1 in L2
The train runs from L1 to L2 by way of L3. |
Flights from L1 to C1 were cancelled. |
The band played in L1, then left for C1. |
Refugees from C1 reached L1 in Y1. |
The treaty with C1 was signed in L1. |
L1 is not in C1. |
L1 imports most of its grain from C1. |
P1 studied the rivers of C1. Later he took a post in L1. | P1 ?lives L1
Sales were strong in C1. O1 also opened a plant in L1. |
P1, the governor of L1, criticised P2, the governor of L2. | P1 governs L1; P2 governs L2
L1 mayor P1 met P2 in L2. | P1 governs L1
P1 ran for mayor of L1 and lost. | P1 ?lives L1
P1 signed for T1 in Y1. | P1 plays T1
P1 moved from T1 to T2 for N1. | P1 plays T1 T2
T1 striker P1 scored twice against T2. | P1 plays T1
P1 made his debut for T1 in a draw with T2. | P1 plays T1
P1 was injured in the final against T1. |
P1 scored the winner as T1 beat T2, whose goalkeeper P2 was sent off. | P1 plays T1; P2 plays T2
P1 is a co-owner of T1. | P1 owns T1
P1 was appointed manager of T1. | P1 ?works T1
P1 has supported T1 since childhood. |
T1 tried to sign P1, without success. |
P1 lost to P2 in the semifinal in L1. |
P1 is a member of O1. | P1 member O1
P1 was elected a fellow of O1 in Y1. | P1 member O1
P1 played bass in the band O1. | P1 member O1
P1 addressed the members of O1. |
P1 was denied membership of O1. |
P1 wrote the novel W1 in Y1. | P1 wrote W1; W1 ?out Y1
P1's book W1 was published by O1 in Y1. | P1 wrote W1; O1 published W1; W1 out Y1
P1 reviewed W1, the new novel by P2. | P2 wrote W1
P1 says that W1 is her favourite book. |
P1 did not write W1. |
The film W1 (Y1) was directed by P1 and stars P2 and P3. | P1 directed W1; P2 acted W1; P3 acted W1; W1 out Y1
P1 appeared in P2's film W1. | P1 acted W1; P2 directed W1
P1 auditioned for W1, but the part went to P2. | P2 acted W1
P1 was asked to direct W1 and declined. |
O1 broadcast the film W1, which O2 had produced. | O2 produced W1
P1 attended the premiere of W1 in L1. |
P1 met P2 in L1 to discuss O1. |
P1, P2 and P3 were all at the O1 conference in L1. |
The list mentions O1, P1, L1 and S1. |
Thanks to P1, P2 and everyone who wrote in about O1. |
`;
