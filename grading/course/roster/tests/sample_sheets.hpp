#pragma once

// One invented class, as each platform exports it.

namespace gradekit {

constexpr const char* canvas_sheet =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Sum (8),Final Score\n"
    ",,,,,Manual Posting,,\n"
    "    Points Possible,,,,,5.00,10.00,(read only)\n"
    "\"Fake, Zed\",11,0012,zfake,A,4,,80\n"
    "\"Mock, Mo\",12,11,mmock,A,5,,100\n"
    "\"Absent, Abe\",13,0014,abe,B,3,2.00,60\n"
    "\"Student, Test\",99,,f00d,A,,,\n";

constexpr const char* moodle_worksheet =
    "\xEF\xBB\xBFIdentifier,\"Full name\",\"Email address\",Grade,\"Maximum Grade\","
    "\"Last modified (submission)\",\"Last modified (grade)\"\n"
    "\"Participant 77\",\"Zed Fake\",zed@example.edu,,10.00,\"Monday, 3 February 2031, 4:05 "
    "PM\",-\n"
    "\"Participant 78\",\"Mo Mock\",mo@example.edu,,10.00,\"Tuesday, 4 February 2031, 9:00 AM\",-\n"
    "\"Participant 79\",\"Abe Absent\",abe@example.edu,,10.00,-,-\n";

constexpr const char* french_worksheet =
    "Identifiant,Nom complet,Adresse de courriel,Statut,Groupe,Note,Note maximale,"
    "La note peut être modifiée,Dernière modification (travail remis),"
    "Dernière modification (note),Feedback par commentaires\n"
    "Participant77,Zed Fake,z@example.edu,Remis,Bleu,,\"10,00\",Oui,"
    "\"mardi 4 février 2031, 16:05\",-,\"- tidy\r\nloops\"\n"
    "Participant78,Mo Mock,m@example.edu,Remis,Rouge,,\"10,00\",Oui,"
    "\"lundi 3 février 2031, 16:05\",-,\n";

constexpr const char* blackboard_sheet =
    "Last Name\tFirst Name\tUsername\tStudent ID\tQuiz [Total Pts: 5 Score] |7\t"
    "Sum [Total Pts: 10 Score] |8\r\n"
    "Fake\tZed\tzfake\t0012\t4\tNeeds Grading\r\n"
    "Mock\tMo\tmmock\t0013\t5\tNeeds Grading\r\n"
    "Absent\tAbe\tabe\t0014\t3\t\r\n";

constexpr const char* brightspace_sheet =
    "OrgDefinedId,Username,Last Name,First Name,Sum Points Grade <Numeric MaxPoints:10 Weight:5>,"
    "End-of-Line Indicator\n"
    "#0012,#zfake,Fake,Zed,,#\n"
    "#0013,#mmock,Mock,Mo,,#\n"
    "#0014,#abe,Absent,Abe,,#\n";

}  // namespace gradekit
