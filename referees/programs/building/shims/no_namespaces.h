/* Included ahead of C++ that uses <iostream.h>, from before the library had a namespace. */

namespace std {}
using namespace std;
